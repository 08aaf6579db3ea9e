"""Pages on several subjects."""

from tests.support import article

BROWSERS = "https://web.example/browsers"
MARKUP = "https://web.example/markup"
BREAD = "https://kitchen.example/recipes/bread"
CAKE = "https://kitchen.example/recipes/cake"
MATCH = "https://daily.example/2026/05/match"
ZORBLAX = "https://tools.example/zorblax"
UNREAD = "https://web.example/unread"

RECIPE = """<script type="application/ld+json">{"@graph": [{"@type": "WebSite", "name": "Kitchen"},
{"@type": ["Recipe"], "author": {"@type": "Person", "name": "Kitchen Desk"}, "datePublished": "%s"}]}</script>"""
PAGES = {
    BROWSERS: article(
        "Choosing a browser",
        "A browser such as Firefox or Chrome draws pages. Each browser has its own settings.",
        f'See <a href="{MARKUP}">markup</a> and <a href="{UNREAD}">more</a> for what a browser reads.',
    ),
    MARKUP: article(
        "HTML", "HTML is markup. An HTML document begins with a doctype, and HTML nests."
    ),
    BREAD: article(
        "Bread",
        "Mix the flour and yeast, and knead the dough. Bake the bread as one loaf. Let the bread cool.",
        around=RECIPE % "2025-11-02T08:00:00Z",
    ),
    CAKE: article(
        "Cake",
        "Whisk the batter with flour and sugar. Bake the cake, and spread the frosting on the cake.",
        around=RECIPE % "2026-03-09",
    ),
    MATCH: article(
        "Football: a late goal in Portugal",
        "The striker scored on Tuesday in Lisbon, officials said. The football coach said the "
        "goalkeeper had been hurt in Portugal, and told reporters that football is cruel.",
    ),
    ZORBLAX: article("Zorblax handbook", "We like Zorblax. With Zorblax, frobs stay sorted."),
}

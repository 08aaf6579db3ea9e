"""The signs by which each genre is known, and what each counts for. About 2 is fair evidence."""

import re
from typing import NamedTuple

_TYPES: list[tuple[str, dict[str, float]]] = [
    ("NewsArticle ReportageNewsArticle LiveBlogPosting", {"news": 1.6, "essay": 0.6}),
    ("OpinionNewsArticle AnalysisNewsArticle", {"essay": 4}),
    ("BlogPosting Blog og:blog", {"essay": 1.0, "guide": 0.5, "news": 0.3}),
    ("Article og:article", {"news": 0.6, "essay": 0.6, "guide": 0.3}),
    ("HowTo Course LearningResource", {"guide": 4}),
    ("TechArticle APIReference DefinedTerm", {"reference": 2, "guide": 1.5}),
    ("ScholarlyArticle MedicalScholarlyArticle Thesis", {"paper": 6}),
    ("QAPage Question DiscussionForumPosting", {"discussion": 5}),
    ("ReviewNewsArticle CriticReview", {"review": 5}),
    ("Review", {"review": 2}),
    ("Recipe og:recipe", {"recipe": 7}),
    ("Product ProductGroup SoftwareApplication og:product og:product.item", {"product": 3}),
    ("CollectionPage SearchResultsPage", {"listing": 3}),
    ("og:music.song PodcastEpisode", {"media": 3.5}),
    ("VideoObject ImageGallery og:video og:video.other og:video.episode", {"media": 1.5}),
    ("ShortStory", {"fiction": 5}),
    ("Event MusicEvent BusinessEvent EducationEvent", {"event": 3.5}),
    ("JobPosting", {"job": 7}),
    ("Legislation", {"legal text": 6}),
    ("SoftwareSourceCode", {"product": 2.5, "source code": 1}),
]
TYPES = {name: worths for names, worths in _TYPES for name in names.split()}
"""schema.org's, and OpenGraph's after `og:`."""

_ADDRESSES = {
    "news": ("news newsroom press politics world local sport sports nachrichten noticias", 1.2),
    "essay": ("blog blogs posts feature features magazine medium substack blogspot", 1.2),
    "guide": ("howto how tutorial tutorials guide guides learn lesson lessons wikihow "
              "quickstart cookbook advice tips faq", 1.8),
    "reference": ("doc docs documentation manual api reference ref man spec rfc readthedocs "
                  "library dictionary", 1.8),
    "encyclopedia": ("wikipedia britannica encyclopedia wiki", 3.5),
    "paper": ("arxiv abs doi pubmed pmc abstract preprint biorxiv proceedings", 2.5),
    "discussion": ("forum forums questions thread threads issues discuss discussions reddit "
                   "stackoverflow stackexchange viewtopic pipermail ycombinator pull", 3.5),
    "review": ("review reviews", 2.5),
    "recipe": ("recipe recipes rezept rezepte recette receta", 2.5),
    "product": ("product products shop store dp pricing itm", 2.0),
    "listing": ("category categories tag tags search genindex sitemap", 2.5),
    "release notes": ("changelog changes relnotes whatsnew", 2.5),
    "media": ("video videos watch podcast podcasts gallery vimeo youtube", 2.0),
    "fiction": ("fiction poem poems", 2.0),
    "event": ("event events meetup", 1.2),
    "job": ("job jobs careers", 2.0),
    "legal text": ("license licence licenses terms legal tos copying", 2.5),
    "source code": ("blob", 3.0),
}  # fmt: skip
_OPINION = "opinion opinions commentary commentisfree column columns columnists essay essays ideas"
ADDRESSES = [
    (genre, set(names.split()), worth)
    for genre, (names, worth) in [*_ADDRESSES.items(), ("essay", (_OPINION, 4.0))]
]

_TITLES = [
    ("guide", 3.0, r"\bhow[ -]?to\b|\btutorial|getting started|quick ?start|step[ -]by[ -]step"),
    ("guide", 1.5, r"\bguide\b|\bintroduction to\b|\binstall|\bfaq\b|frequently asked"),
    (
        "guide",
        1.5,
        r"\btips\b|\bways to\b|\bbeginner|\bwalkthrough|\blesson\b",
    ),
    ("reference", 1.8, r"\b(?:documentation|manual|reference|specification|api|docs)\b|\w\(\d\)"),
    ("reference", 1.0, r"^[A-Z]?\d*(?:\.\d+)+\.?\s|^(?:chapter|appendix) \w+\."),
    ("review", 5.0, r"\breview(?:s|ed)?\b(?! (?:of|into|finds|by))|\bhands[ -]on\b"),
    ("review", 3.0, r"^(?:the )?(?:\d+ )?best \w+"),
    ("media", 2.5, r"\bpodcast\b|\bepisode \d|^(?:watch|video|photos|listen):"),
    ("news", 2.0, r"\bannounces\b|\bbreaking\b|\bsays\b|\blaunches\b|\bunveils\b"),
    ("recipe", 2.5, r"\brecipe\b"),
    ("essay", 4.0, r"\b(?:opinion|editorial|column|commentary|interview|essay)\b"),
    ("essay", 1.2, r"^why\b|\b(?:I|my)\b"),
    ("encyclopedia", 3.0, r"wikipedia|encyclop"),
    ("discussion", 2.5, r"^re: |\bforums?\b|stack overflow|stack exchange|\bissue #\d"),
    ("release notes", 4.5, r"release notes|change ?log|what['’]s new in|\brelease\b.*\d\.\d"),
    ("listing", 3.0, r"^(?:\w+ )?index\b(?: of|$| [—|-])|table of contents|\barchives?\b"),
    ("legal text", 4.0, r"terms (?:of (?:use|service)|and conditions)|privacy policy"),
    ("legal text", 2.5, r"\blicen[sc]e\b(?: v|,|$| [—|-])|\bact,? (?:of )?\d{4}\b"),
    ("event", 1.5, r"\bcall for papers\b|\btickets\b|\b(?:conference|symposium|festival)\b"),
]
TITLES = [(genre, worth, re.compile(text, re.IGNORECASE)) for genre, worth, text in _TITLES]

_HEADINGS = {
    "recipe": ("ingredients|directions|instructions|method", 1.5),
    "reference": ("synopsis|parameters|arguments|options|return value|returns|syntax|usage"
                  "|description|see also|methods|functions", 1.0),
    "paper": ("abstract|materials and methods|related work|results|discussion", 1.5),
    "guide": ("prerequisites|next steps|before you begin|what you need|step 1|exercises", 1.5),
    "review": ("verdict|the verdict|pros|cons|pros and cons|the good|the bad", 1.5),
    "encyclopedia": ("history|etymology|external links|further reading", 0.8),
    "job": ("responsibilities|qualifications|about the role|what we offer", 2.0),
    "release notes": ("bug fixes|new features|changes|fixed|added|changed", 1.2),
}  # fmt: skip
HEADINGS = {genre: (set(names.split("|")), worth) for genre, (names, worth) in _HEADINGS.items()}

_WORDING = [
    ("news", "said says told according reported announced spokesman spokeswoman spokesperson "
     "officials reuters", 0.001, 0.011, 2.4, "it reports what was said"),
    ("news", "monday tuesday wednesday thursday friday saturday sunday yesterday today", 0, 0.005,
     1.6, "it says on which day things happened"),
    ("essay", "i my me myself", 0.002, 0.02, 2.0, "it is written in the first person"),
    ("essay", "but perhaps maybe really actually just even seems think why yet never ever we our",
     0.01, 0.028, 1.6, "it argues a view"),
    ("guide", "you your ll let step", 0.005, 0.035, 2.4, "it tells the reader what to do"),
    ("reference", "default returns specified parameter argument option value function string type "
     "specifies optional file command used", 0.005, 0.045, 2.5, "it specifies options and values"),
    ("paper", "propose et al hypothesis empirical findings significant investigate respectively "
     "theorem obtained experimental", 0.005, 0.02, 2.2, "it is worded as research"),
    ("discussion", "thanks reply answered asked votes wrote", 0.006, 0.02, 2.0,
     "it has questions and replies"),
    ("recipe", "tablespoon teaspoon tbsp tsp tbs chopped preheat stir simmer oven whisk salt "
     "minced saucepan", 0.002, 0.016, 6.0, "it measures ingredients"),
    ("product", "cart shipping buy warranty pricing download features", 0.004, 0.025, 2.6,
     "it offers something"),
    ("legal text", "shall hereby herein thereof licensor liability warranties pursuant", 0.002,
     0.015, 4.0, "it is worded as law"),
    ("release notes", "fixed fix added removed", 0.01, 0.04, 3.0, "it lists what was changed"),
    ("fiction", "he she his her him had was were", 0.045, 0.08, 3.2, "it tells a story"),
]  # fmt: skip


class Wording(NamedTuple):
    """Words that count from one share of the text outside quotations, and in full from another."""

    genre: str
    words: frozenset[str]
    least: float
    full: float
    worth: float
    shows: str


WORDING = [Wording(row[0], frozenset(row[1].split()), *row[2:]) for row in _WORDING]

PURPOSES = {
    "news": "keeping up", "release notes": "keeping up", "guide": "learning", "essay": "learning",
    "paper": "learning", "encyclopedia": "looking up", "reference": "looking up",
    "legal text": "looking up", "source code": "looking up", "review": "choosing",
    "product": "buying", "recipe": "making", "discussion": "taking part", "event": "taking part",
    "job": "taking part", "media": "enjoyment", "fiction": "enjoyment",
}  # fmt: skip

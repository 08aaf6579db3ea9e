"""The model's commands, as processes on a real daemon."""

import json

from tests.concepts.pages import BREAD, BROWSERS, CAKE, MARKUP, PAGES, ZORBLAX
from tests.support import write_cbl


def test_the_commands_reach_the_whole_model(run, tmp_path):
    def asked(*arguments):
        return json.loads(run(*arguments, "--json").stdout)

    run("import", write_cbl(tmp_path / "a.cbl", *({"url": u, "html": h} for u, h in PAGES.items())))
    run("thesaurus", "relate", "zorblax", "www", "0.7")
    select = "select url from pages where about(id, 'www') >= 0.6 order by id"
    assert asked("sql", select) == [{"url": url} for url in (BROWSERS, MARKUP, ZORBLAX)]
    assert "level 0.70: topic zorblax 1 → www 0.7" in run("search", "about:www>=0.6").stdout
    assert run("undo").stdout == "Undone: relate zorblax and www both ways.\n"
    assert run("sql", select).stdout.split() == [BROWSERS, MARKUP]
    assert asked("compare", BREAD, CAKE)["equivalent"] is False
    assert "Genre: both have recipe." in run("compare", BREAD, CAKE).stdout
    assert "genre\tguide\t1\tyou said so" in run("classify", BREAD, "genre", "tutorial").stdout
    assert "food  2" in run("subjects").stdout and MARKUP in run("cluster", BROWSERS).stdout
    run("classes", "add", "Dish")
    run("classes", "attribute", "Dish", "rating", "--kind", "number")
    run("describe", CAKE, "--class", "Dish", "rating=5")
    run("actions", "add", "best", "attr:rating>=5", "tag", "top", "--when", "hand")
    assert asked("actions", "run", "best") == {"pages": 1} and asked("tags") == {"top": 1}
    run("note", CAKE, "less sugar")
    shown = run("show", CAKE).stdout
    assert all(part in shown for part in ("Dish < HTTPHTML", "cake 1", "less sugar", "top"))
    assert "  Dish  1  rating (number)" in run("classes").stdout
    run("thesaurus", "export", tmp_path / "t.rdf")
    assert asked("thesaurus", "import", tmp_path / "t.rdf")["terms"] > 500
    assert [one["name"] for one in asked("thesaurus")["repositories"]] == [
        "personal",
        "t",
        "starter",
        "learned",
    ]
    assert "baking 0.9" in run("thesaurus", "show", "bread").stdout
    for weight in ("1.5", "-0.5", "nan"):
        assert (
            len(
                run(
                    "thesaurus", "relate", "a1", "b1", weight, status=1 + (weight != "nan")
                ).stderr.splitlines()
            )
            == 1
        )
    assert "Only a SELECT" in run("sql", "delete from pages", status=1).stderr

"""Several machines, with a sync program that is slow, partial and out of order."""

import contextlib
import gzip
import shutil
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sour import SourError
from sour.service.capturing import examine, keep
from sour.service.syncing import syncer
from sour.store import statements
from sour.store.visits import MOST_RELOADS
from sour_schema import requests
from sour_schema.annotations import Note
from sour_schema.exchange import Sync
from sour_schema.preferences import SetRetention
from tests.formats import libraries
from tests.formats.samples import KELP, OTTERS, contents, new_shelf
from tests.support import article, files_holding, until, visit


def sync(*shelves, **options):
    return [shelf.library.answer(Sync(**options)) for shelf in shelves][-1]


def in_folder(folder, mark):
    return [
        p.name for p in folder.rglob("*.gz") if mark.encode() in gzip.decompress(p.read_bytes())
    ]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "cloud").mkdir()
    return tmp_path / "cloud"


@pytest.fixture
def laptop(shelf, folder, tmp_path):
    with new_shelf(tmp_path / "laptop") as laptop:
        sync(shelf, laptop, folder=str(folder))
        yield laptop


def carry(source, target, share=1.0):
    """Copy one machine's files to another's folder, each cut to a share of its length."""
    name = source.library.chore(syncer.Syncer).machine
    (target.cloud / name).mkdir(exist_ok=True)
    for path in (source.cloud / name).glob("*.gz"):
        with contextlib.suppress(FileNotFoundError):
            data = path.read_bytes()
            (target.cloud / name / path.name).write_bytes(data[: int(len(data) * share)])


MACHINES = st.integers(0, 2)
DEEDS = st.one_of(
    *[libraries.captures] * 3,
    libraries.attention,
    libraries.sayings.filter(lambda said: type(said[0]).__name__ != "SiteRule"),
    libraries.forgettings,
)
CARRYING = st.tuples(MACHINES, st.sampled_from([1.0, 1.0, 0.6, 0.0]))


@settings(max_examples=12)
@given(st.lists(st.tuples(MACHINES, DEEDS, st.none() | CARRYING), min_size=10, max_size=20))
def test_three_libraries_converge_in_any_order(steps):
    with tempfile.TemporaryDirectory() as root, contextlib.ExitStack() as stack:
        machines = [stack.enter_context(new_shelf(Path(root, name))) for name in "abc"]
        for machine in machines:
            machine.cloud = Path(tempfile.mkdtemp(dir=root))
            sync(machine, folder=str(machine.cloud))
        for number, (at, deed, carried) in enumerate(steps):
            if isinstance(deed, requests.Capture):
                deed.visit.id += f"-{number}" * (int(deed.visit.id[1:]) % 3 != at)
            libraries.happen(machines[at], deed)
            if carried and carried[0] != at:
                sync(machines[at])
                carry(machines[at], machines[carried[0]], carried[1])
                sync(machines[carried[0]])
        for at in (0, 1, 2, 0):
            sync(machines[at])
            carry(machines[at], machines[(at + 1) % 3])
        sync(machines[1])
        assert contents(machines[0]) == contents(machines[1]) == contents(machines[2])


def test_a_page_read_on_one_machine_is_found_on_the_other_unasked(shelf, laptop, monkeypatch):
    monkeypatch.setattr(syncer, "_AFTER_OWN_CHANGE_SECONDS", 0.1)
    monkeypatch.setattr(syncer, "_AFTER_OTHERS_CHANGE_SECONDS", 0.1)
    shelf.add(OTTERS, "Otters", "They float.")
    until(lambda: laptop.find("float") == [OTTERS])
    shelf.read(KELP, article("Kelp", "It sways."), seen := visit())
    until(lambda: laptop.find("sways") == [KELP])
    shelf.library.answer(requests.Attend(seen.id, 9))
    shelf.library.wake()
    until(lambda: laptop.show(KELP).visit_details[0].seconds == 9)


def test_a_settled_folder_is_not_written_again(shelf, laptop, folder):
    shelf.add(OTTERS, "Otters", "They float.")
    sync(shelf, laptop, shelf)
    before = {path: path.stat().st_mtime_ns for path in folder.rglob("*.gz")}
    assert len(sync(laptop, shelf, laptop).others) == 1
    assert {path: path.stat().st_mtime_ns for path in folder.rglob("*.gz")} == before


@pytest.mark.parametrize("what", [{"urls": [OTTERS]}, {"site": "otters.example"}, {"since": "1h"}])
def test_forgetting_reaches_every_machine_and_every_file(shelf, laptop, folder, tmp_path, what):
    laptop.add(OTTERS, "Otters", "A qzjxk.")
    laptop.add(KELP, "Kelp", "It sways.", at="2020-01-01T00:00:00Z")
    laptop.library.edit(lambda: statements.put(laptop.library.db, Note(OTTERS, "My qzjxk")))
    sync(laptop, shelf)
    assert len(in_folder(folder, "qzjxk")) == 4
    shutil.copytree(folder, tmp_path / "stale")
    laptop.library.stop_working()

    shelf.library.answer(requests.Forget(**what))
    shelf.library.wait_until_erased()
    assert in_folder(folder, "qzjxk") == in_folder(folder, "otters.example") == []
    laptop.reopen()
    sync(laptop)
    assert laptop.find("qzjxk") == files_holding(laptop.home.root, "qzjxk") == []
    for stale in (tmp_path / "stale").glob("*/pages*"):
        shutil.copy(stale, folder / stale.parent.name / "pages-00000 (conflicted copy).cbl.gz")
    sync(shelf, laptop, shelf)
    assert in_folder(folder, "qzjxk") == files_holding(shelf.home.root, "qzjxk") == []
    assert shelf.find("sways") == laptop.find("sways") == [KELP]

    laptop.add(OTTERS, "Otters", "Read anew.", at=datetime.now(UTC) + timedelta(seconds=1))
    sync(laptop, shelf)
    assert shelf.find("anew") == [OTTERS]


def test_a_page_from_a_clock_that_runs_ahead_stays_forgotten(shelf, laptop):
    laptop.add(OTTERS, "Otters", "They float.", at=datetime.now(UTC) + timedelta(hours=2))
    sync(laptop, shelf)
    shelf.forget(OTTERS)
    sync(laptop, shelf)
    assert shelf.find("otters") == laptop.find("otters") == []


def test_what_was_forgotten_before_joining_erases_nothing_elsewhere(shelf, folder, tmp_path):
    shelf.add(OTTERS, "Otters", "They float.", at="2020-01-01T00:00:00Z")
    with new_shelf(tmp_path / "new") as new:
        new.forget(since="2001")
        sync(new, shelf, new, folder=str(folder))
        assert shelf.find("otters") == new.find("otters") == [OTTERS]


@pytest.mark.parametrize("what", [{"urls": [OTTERS]}, {"site": "otters.example"}, {"since": "1h"}])
def test_what_was_forgotten_while_sync_was_off_does_not_come_back(shelf, laptop, folder, what):
    laptop.add(OTTERS, "Otters", "A qzjxk.")
    laptop.library.edit(lambda: statements.put(laptop.library.db, Note(OTTERS, "My qzjxk")))
    sync(laptop, shelf)
    sync(shelf, off=True)
    shelf.library.answer(requests.Forget(**what))
    laptop.add(KELP, "Kelp", "It sways.")
    laptop.library.edit(lambda: statements.put(laptop.library.db, Note(KELP, "Tall")))
    theirs = folder / sync(laptop).machine
    sync(shelf, folder=str(folder))
    assert shelf.find("sways") == [KELP] and files_holding(shelf.home.root, "qzjxk") == []
    assert len(in_folder(theirs, "qzjxk")) == 2
    sync(laptop)
    assert laptop.find("qzjxk") == [OTTERS]


def test_retention_erases_on_its_own_machine_alone_and_nothing_returns(shelf, laptop):
    shelf.add(OTTERS, "Otters", "They float.", at="2020-01-01T00:00:00Z")
    sync(shelf, laptop)
    laptop.library.answer(SetRetention(30))
    until(lambda: laptop.library.status().pages == 0)
    shelf.add(KELP, "Kelp", "It sways.")
    sync(laptop, shelf, laptop, shelf)
    assert (shelf.find("float"), laptop.find("float"), laptop.find("sways")) == (
        [OTTERS],
        [],
        [KELP],
    )
    shelf.read(OTTERS, article("Otters", "They float."))
    sync(shelf, laptop)
    assert laptop.find("float") == [OTTERS]


def test_a_half_copied_file_is_left_until_it_is_whole(shelf, laptop, folder):
    laptop.add(OTTERS, "Otters", "They float.")
    (path,) = (folder / sync(laptop).machine).glob("pages*")
    laptop.library.stop_working()
    whole = path.read_bytes()
    path.write_bytes(whole[:-9])
    assert "not whole yet" in sync(shelf).notices[0] and shelf.find("otters") == []
    path.write_bytes(whole)
    assert not sync(shelf).notices and shelf.find("otters") == [OTTERS]


def test_rules_travel_with_a_notice_and_keep_a_blocked_sites_pages_out(shelf, laptop):
    laptop.add(OTTERS, "Otters", "They float.")
    laptop.library.answer(requests.SetRule("mail.google.com", "allow"))
    shelf.library.answer(requests.SetRule("otters.example", "block"))
    assert "keeps more of mail.google.com" in sync(laptop, shelf).notices[0]
    assert shelf.find("otters") == []
    shelf.library.answer(requests.SetRule("otters.example", None))
    sync(shelf)
    assert shelf.find("otters") == [OTTERS]


def test_a_page_kept_unread_travels_unread_and_is_forgotten(shelf, laptop):
    library, fetched = (
        shelf.library,
        requests.Capture(OTTERS, visit(), article("Otters", "Afloat.")),
    )
    library.edit(
        lambda: keep(library.db, examine(fetched, {}, library.reader), "robot", read=False)
    )
    sync(shelf, laptop)
    page = laptop.show(OTTERS)
    assert (page.visits, page.inserted_by, page.text) == ([], "robot", "Otters\nAfloat.")
    assert laptop.forget(since="1 hour ago").pages == 1
    sync(shelf)
    assert shelf.library.status().pages == 0


def test_dropped_reloads_do_not_come_back_from_the_other_machine(shelf, laptop):
    start = datetime.now(UTC) - timedelta(hours=1)
    for number in range(2 * MOST_RELOADS):
        shelf.read(OTTERS, None, visit(start + timedelta(seconds=number), how="reload"))
        if number % 10 == 9:
            sync(shelf, laptop, shelf)
    assert len(shelf.show(OTTERS).visits) == len(laptop.show(OTTERS).visits) == MOST_RELOADS


def test_a_folder_that_is_away_is_reported_and_turning_off_takes_the_files_out(shelf, folder):
    with pytest.raises(SourError, match="not a folder"):
        sync(shelf, folder=str(folder / "nowhere"))
    sync(shelf, folder=str(folder))
    away = folder.rename(folder.with_name("away"))
    with pytest.raises(SourError, match="cannot be used"):
        sync(shelf)
    assert not folder.exists()
    away.rename(folder)
    assert (sync(shelf, off=True).folder, list(folder.iterdir())) == (None, [])


def test_forgetting_just_before_turning_off_still_reaches_the_others(shelf, folder, tmp_path):
    with new_shelf(tmp_path / "laptop") as laptop:
        shelf.add(OTTERS, "Otters", "They float.")
        shelf.add(KELP, "Kelp", "It sways.")
        sync(shelf, laptop, folder=str(folder))
    shelf.forget(OTTERS)
    own = folder / sync(shelf, off=True).machine
    assert [path.name for path in own.iterdir()] == ["forgotten.cbl.gz"]
    with new_shelf(tmp_path / "laptop") as laptop:
        sync(laptop)
        assert files_holding(laptop.home.root, "otters.example") == []
        assert in_folder(folder, "otters.example") == [] and laptop.show(KELP)


def test_turning_off_says_when_the_files_could_not_be_taken_out(shelf, folder):
    sync(shelf, folder=str(folder))
    folder.rename(folder.with_name("away"))
    assert "could not be taken out" in sync(shelf, off=True).notices[0]

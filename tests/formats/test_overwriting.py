"""Exporting and backing up onto a file that is there."""

import pytest

from sour import SourError
from sour_schema.exchange import Backup, Export
from tests.formats.samples import KELP, OTTERS, written


@pytest.mark.parametrize("name", ["a.cbl", "a.cbl.gz", "a.csv", "a.html", "a.md", "a.db"])
def test_only_an_earlier_one_is_replaced_and_not_by_nothing(shelf, other_shelf, tmp_path, name):
    path = written(tmp_path, "My only copy", name)
    request = (Backup if name == "a.db" else Export)(str(path))
    shelf.add(OTTERS, "Otters", "They float.")
    with pytest.raises(SourError, match="is not an earlier"):
        shelf.library.answer(request)
    assert path.read_text() == "My only copy"
    path.unlink()
    shelf.library.answer(request)
    before = path.read_bytes()
    with pytest.raises(SourError, match="library is empty"):
        other_shelf.library.answer(request)
    assert path.read_bytes() == before
    shelf.add(KELP, "Kelp", "It sways.")
    assert shelf.library.answer(request).pages == 2 and path.read_bytes() != before


def test_an_export_takes_the_place_of_neither_a_backup_nor_the_log(shelf, tmp_path):
    shelf.add(OTTERS, "Otters", "They float.")
    shelf.library.answer(Backup(str(backup := tmp_path / "a.db")))
    for path in (backup, shelf.home.log):
        with pytest.raises(SourError, match=r"not an earlier export|belongs to the library"):
            shelf.library.answer(Export(str(path)))

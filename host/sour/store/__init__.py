"""The library in SQLite: the truth, from which every index is derived. All its SQL is here."""

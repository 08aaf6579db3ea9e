"""The files that SOUR reads."""

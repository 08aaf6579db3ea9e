"""Reads and writes files. `detect.py` finds a file's reader, and `entries.py` is what all give."""

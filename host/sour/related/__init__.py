"""Finds the pages that bear on a page or a passage, and says why."""

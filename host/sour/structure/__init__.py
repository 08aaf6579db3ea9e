"""Finds the book in a set of pages: its chapters, its sections and its reading order."""

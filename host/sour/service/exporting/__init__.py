"""Writes the library, or part of it, for other programs and for safe keeping."""

"""Reads HTML, PDF and plain text into a title, blocks of text and references."""

"""SOUR: a private memory of the web."""

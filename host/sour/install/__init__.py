"""Connects SOUR to this machine's browsers, checks the connection, and undoes it."""

"""Reaches the daemon, starting it if need be."""

"""Turns text into the words that are indexed, compared and searched for."""

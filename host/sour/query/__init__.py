"""Finds pages from what a person types."""

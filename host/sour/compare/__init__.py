"""Compares abstract objects, and orders them into subjects: section 5 of the paper."""

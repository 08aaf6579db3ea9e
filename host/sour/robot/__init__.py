"""Fetches pages that the person asked for: politely, within limits, and only where it may go."""

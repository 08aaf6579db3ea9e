"""Feeds mutated samples to the parsers, for a bounded time. See docs/development.md."""

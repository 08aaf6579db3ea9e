"""Drives real browsers against an installed SOUR. The tests and the benchmarks share it."""

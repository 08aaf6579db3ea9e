"""Values that every other package shares. Nothing here opens the library."""

"""Takes entries from any file through the privacy rules, into the library."""

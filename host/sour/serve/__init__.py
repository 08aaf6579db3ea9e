"""`sour serve`: the one part of SOUR that other people can reach."""

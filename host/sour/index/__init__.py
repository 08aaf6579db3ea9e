"""What is derived from the library to search it: the text index, term vectors and meanings."""

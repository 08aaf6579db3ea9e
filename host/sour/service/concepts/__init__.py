"""The SOUR model: facets, the thesaurus, classes, comparison and SQL."""

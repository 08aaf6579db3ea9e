"""Makes an abstract object of a URL and its page. Functions from values to values."""

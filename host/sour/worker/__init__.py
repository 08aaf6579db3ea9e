"""The process that parses pages, and the means to kill it when one takes too long."""

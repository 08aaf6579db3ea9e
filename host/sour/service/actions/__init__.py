"""Actions: rules that do something to the pages of a class or a query."""

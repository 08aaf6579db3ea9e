"""The sidebar and the Result Manager, as functions from results to HTML."""

"""The sidebar and the views of the Result Manager. Each is one module here, and one template."""

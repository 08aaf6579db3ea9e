"""The paper's LTS and CTS: terms, and the weighted arcs between them."""

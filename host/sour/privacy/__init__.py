"""What is never kept. The extension applies the same rules, from the same file, before sending."""

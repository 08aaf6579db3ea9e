"""What SOUR does. Every interface calls these functions, and has no logic of its own."""

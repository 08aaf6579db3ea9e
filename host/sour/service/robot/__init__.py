"""The robot's work: crawls, the texts of bare addresses, and collections."""

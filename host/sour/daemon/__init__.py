"""The one process that owns a library, and answers its clients."""

"""The messages between the extension, the clients and the daemon, written once."""

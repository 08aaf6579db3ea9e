"""Conversations, pings and directories: where one library meets other people."""

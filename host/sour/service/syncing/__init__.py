"""Keeps several machines in step through a folder that another program synchronises."""

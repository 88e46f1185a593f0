"""The list of past results."""

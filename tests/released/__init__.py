"""Databases as each release left them, with the replies that it gave."""

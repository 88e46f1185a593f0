"""The site, the API and the commands.

Every module in this package is private. Programs build on the routes, the commands and the
settings that the manual lists, and on `pokersite.wsgi:application`.
"""

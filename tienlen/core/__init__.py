"""The rules of the game, as plain functions on integers.

`Deal` calls them from Python and the kernel compiles them, so they use only what both can run:
integers, loops and indexing.
"""

"""The coach at the terminal, for `analyze` and for `review` and `why` in a game."""

"""The coach at the terminal: for `analyze`, `hint`, `drill` and `stats`, and within a game."""

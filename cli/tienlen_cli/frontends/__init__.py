"""What shows a game and reads the player's lines: a keyboard, a mouse, a pipe or `--json`."""

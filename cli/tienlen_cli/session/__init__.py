"""One run of a game: its options, its loop and its controls."""

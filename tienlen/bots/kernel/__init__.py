"""The compiled fast path for training, search and the arena. Importing it loads Numba."""

"""A game at the terminal: the loop, the controls, and the front ends that show it."""

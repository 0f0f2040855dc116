"""Trains the network by self-play: `python -m tienlen.lab.training`. Needs the `train` extra."""

"""Turns scenes and events into styled lines. Only `terminal` prints."""

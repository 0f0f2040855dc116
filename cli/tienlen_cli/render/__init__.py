"""Turns scenes and events into styled lines. Only `look` touches the terminal."""

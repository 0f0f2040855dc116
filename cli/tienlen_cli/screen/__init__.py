"""Turns scenes and events into styled lines. Nothing here reads or writes."""

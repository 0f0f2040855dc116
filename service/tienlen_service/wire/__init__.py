"""The engine's values as the messages of `tienlen.v1`, and back."""

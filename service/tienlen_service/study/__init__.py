"""What the study calls need of the coach: its work in the workers, and its findings as replies."""

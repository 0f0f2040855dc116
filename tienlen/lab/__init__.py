"""What plays many deals: the arena, the ladder and training."""

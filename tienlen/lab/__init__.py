"""What plays many deals: the arena, analysis and training."""

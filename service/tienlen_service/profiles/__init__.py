"""What a server does for profiles: admitting callers, joining devices, exporting and forgetting."""

"""What a server does for profiles: admitting callers, adding devices, export and deletion."""

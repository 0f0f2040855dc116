"""The replies of the study calls, made from the coach's findings. Nothing here stores anything."""

"""What `tienlen replay` does: walks through deals with all hands shown, and says why."""

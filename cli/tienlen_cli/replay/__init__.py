"""What `tienlen replay` does: goes through deals with all hands shown, and says why."""

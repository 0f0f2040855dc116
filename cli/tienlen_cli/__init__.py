"""The `tienlen` command. Nothing here is a public Python interface."""

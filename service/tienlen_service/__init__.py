"""The gRPC service and its Python client. Nothing here is a public Python interface."""

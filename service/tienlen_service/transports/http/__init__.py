"""The HTTP transport: Connect, gRPC-Web and the browser table, on one port."""

"""The gRPC stubs of `tienlen.v1`. `make proto` generates them from proto/tienlen/v1/."""

"""The gRPC service, and the client that the command line uses. Only the proto is public."""

import os

# gRPC's core reads this once, as it loads. Its own lines would break the JSON log and the screen.
os.environ.setdefault("GRPC_VERBOSITY", "NONE")

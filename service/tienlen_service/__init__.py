"""The game server, and the client that the command line uses. Only the proto is public."""

import os

# gRPC's core reads these once, as it loads. Its own lines would break the JSON log and the screen.
os.environ.setdefault("GRPC_VERBOSITY", "NONE")
# Its default resolver, c-ares, bypasses the system's, and so knows no `.local` names.
os.environ.setdefault("GRPC_DNS_RESOLVER", "native")

"""The way in: gRPC, Connect and plain HTTP."""

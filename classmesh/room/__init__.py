"""A room is an append-only log of events, and its state is a pure fold over that log."""

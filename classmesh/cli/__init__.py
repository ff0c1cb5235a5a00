"""The `classmesh` command."""

"""Takes one turn as one agent."""

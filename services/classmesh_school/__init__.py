"""Schools, the people in them, and how each school reaches its model and its voice."""

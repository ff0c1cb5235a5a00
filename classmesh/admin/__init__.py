"""What an operator does to a deployment: migrations, backups, checks and repairs."""

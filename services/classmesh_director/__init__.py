"""Decides who has the floor."""

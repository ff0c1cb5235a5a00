"""Keyword search, for materials and for what was said in a class."""

"""The JSON that models write, and its conversion into a lesson's messages.

Replies are paid for by the token, so the formats are terse. Every list and string has a bound, so that a
small model under a grammar must stop; the bounds are well above what the prompts ask for.
"""

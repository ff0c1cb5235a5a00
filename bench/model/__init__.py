"""A scripted stand-in for a hosted model: it answers the product's real prompts from a lesson file."""

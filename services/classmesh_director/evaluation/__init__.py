"""Measures a model at choosing speakers, alone and under the rules of the floor."""

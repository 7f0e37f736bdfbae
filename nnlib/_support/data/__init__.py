"""Turning raw x and y into arrays for the layers, and outputs back into answers."""

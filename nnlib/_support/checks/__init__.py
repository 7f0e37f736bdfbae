"""Refusing bad arguments, and saying what was probably meant."""

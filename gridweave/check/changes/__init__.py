"""Judges a change: what is wrong after it, and was not before."""

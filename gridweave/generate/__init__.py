"""The loop for one task, and writing its result to a file."""

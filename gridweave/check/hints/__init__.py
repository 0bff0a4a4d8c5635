"""What to do about a name that is not there, from what the stack really exports."""

"""A project of the user's, as a stack. It is only ever read."""

"""The ways in which a file's components are run: their props, the app around them, and the network's answers."""

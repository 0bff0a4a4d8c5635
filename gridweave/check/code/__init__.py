"""One file, read: its text, its syntax tree, its imports and its component."""

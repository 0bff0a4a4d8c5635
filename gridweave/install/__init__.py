"""Setting up the Node packages and a browser in the cache."""

"""The stages that need no browser: bundle, types, hooks and styles."""

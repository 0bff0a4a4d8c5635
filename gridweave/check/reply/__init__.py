"""The `reply` stage: finds the component in text as it arrives."""

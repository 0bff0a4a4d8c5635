"""The search for a better prompt over many tasks."""

# A run is resumed by replaying its decisions. Raise this with any change that would make them come out otherwise.
METHOD = 3

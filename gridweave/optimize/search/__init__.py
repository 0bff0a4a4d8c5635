"""The search for a better prompt. `rounds.py` leads it."""

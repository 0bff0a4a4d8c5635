"""What each rule of a prompt is worth. `job.py` leads it."""

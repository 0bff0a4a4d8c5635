"""What the stages run on, and how it is kept warm."""

"""Past failures and the lessons that fixed them."""

"""Exact numbers: reading them, computing with them, comparing them and writing them."""

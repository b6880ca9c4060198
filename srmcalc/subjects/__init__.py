"""What every kind of problem shares: its subject, what it can ask, its hints and its templates."""

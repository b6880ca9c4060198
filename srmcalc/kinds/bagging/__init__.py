"""What a bagged model predicts for one observation, from what each of its trees does."""

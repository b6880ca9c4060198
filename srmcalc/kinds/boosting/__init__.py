"""Rounds of boosting, with fitted or given trees."""

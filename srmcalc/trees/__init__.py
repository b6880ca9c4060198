"""Trees: growing one by a criterion, and sending rows down it. Nothing here knows of boosting."""

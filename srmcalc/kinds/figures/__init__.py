"""Questions whose options are figures."""

"""Files as text with line numbers, named fields, and writing files whole."""

"""Files as text with line numbers: YAML and tables. Nothing here knows what the text means."""

"""Mathematics: one syntax tree and its printers, and exact numbers read, compared and written."""

"""Data to fit trees to: from tables as people save them, or from typed lists."""

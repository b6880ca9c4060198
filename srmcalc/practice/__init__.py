"""Generated questions, what to practise next, and saved progress."""

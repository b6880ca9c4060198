"""The real libraries: scripts that repeat a run, where they may differ, and a comparison."""

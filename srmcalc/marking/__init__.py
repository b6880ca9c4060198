"""Comparing answers with a working's values, and naming the mistake behind a wrong one."""

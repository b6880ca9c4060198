"""Workings and marks as JSON. Scripts rely on these keys: add freely, rename none."""

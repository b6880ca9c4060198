"""Workings and marks as documents, and documents as terminal text, Markdown or HTML."""

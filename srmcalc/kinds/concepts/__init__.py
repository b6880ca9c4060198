"""Concept problems: which of these statements are true?"""

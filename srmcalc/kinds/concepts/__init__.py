"""Concept problems: which of statements I, II and III are true?"""

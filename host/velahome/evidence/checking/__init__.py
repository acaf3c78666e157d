"""Checks evidence that a stranger made."""

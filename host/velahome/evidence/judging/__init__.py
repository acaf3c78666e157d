"""Judges the entries that other people hand in, as folders or zips."""

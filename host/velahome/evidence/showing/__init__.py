"""Shows checked evidence as a page."""

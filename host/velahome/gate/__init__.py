"""Drafts a skill from failures, and lets it replace another only on evidence (docs/skills.md)."""

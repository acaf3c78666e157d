"""Skills: Markdown files that tell a model how to use its tools. See docs/skills.md."""

from velahome.skills.files import MAX_BYTES, MAX_SKILLS, Skill, joined, load, load_all, parse

__all__ = ["MAX_BYTES", "MAX_SKILLS", "Skill", "joined", "load", "load_all", "parse"]

"""What happened in a home, when and why, kept in SQLite in its storage folder."""

from velahome.history.database import FILE_NAME, History, Retention

__all__ = ["FILE_NAME", "History", "Retention"]

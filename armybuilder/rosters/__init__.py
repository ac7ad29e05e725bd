"""Stored armies: their edits, history and links."""

"""Moves content in and out: spreadsheets and stat-block text."""

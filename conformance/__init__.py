"""Checks against data that is not part of the project: specs, saved rosters and whole games."""

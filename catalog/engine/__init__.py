"""Evaluates rosters against definitions. It knows no file format and no game."""

"""Moves content in and out: spreadsheets, stat blocks, army lists and BattleScribe files."""

"""Decides what goes on each card and sheet, from a game and an army."""

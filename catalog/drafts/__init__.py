"""Packs being written: a row for each entry, and the history of their edits."""

"""Entries as stat blocks in a post, in and out."""

"""Accounts, releases and upgrades."""

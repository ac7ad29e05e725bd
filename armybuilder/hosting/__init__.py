"""Running a site: its settings, logs, backups and upkeep."""

"""Help with a list, and taking it to the table."""

"""Help with a list: searches for legal armies, with the engine as the only judge."""

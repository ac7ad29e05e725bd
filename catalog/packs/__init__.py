"""Pack and roster documents: reading, checking, layering and compiling them for the engine."""

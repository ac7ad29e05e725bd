"""Who is asking: a user, or just a browser."""

"""An army as a list in plain text, Markdown or BBCode, in and out."""

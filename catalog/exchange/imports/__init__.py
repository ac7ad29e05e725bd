"""An import in its steps: `reading`, `planning`, `previews` and `applying`."""

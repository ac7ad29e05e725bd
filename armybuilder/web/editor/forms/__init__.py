"""One form builder for everything in a pack. It follows the JSON Schemas, and the pack's own fields."""

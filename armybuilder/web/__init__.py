"""The pages. A view reads, calls one operation, and renders."""

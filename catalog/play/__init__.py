"""What happens around a roster at the table: rolls, odds and setups."""

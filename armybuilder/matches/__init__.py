"""Games between several players: sealed lists, house rules and the reveal."""

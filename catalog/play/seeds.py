"""Seeds: the number that gives the same rolls or draws again."""

import secrets

from catalog.packs.problems import BadInput

# The largest whole number that JSON carries exactly.
LARGEST_SEED = 2**53 - 1
_SHORT = 10**6


def seed_or_new(seed: int | None) -> int:
    """A new one is short enough to read out."""
    if seed is not None and not 0 <= seed <= LARGEST_SEED:
        raise BadInput(f"A seed is a whole number from 0 to {LARGEST_SEED:,}. Leave it out to get a new one.")
    return secrets.randbelow(_SHORT) if seed is None else seed

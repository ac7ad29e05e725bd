"""Games whose data is in BattleScribe's format, compiled to the same engine as any other pack."""

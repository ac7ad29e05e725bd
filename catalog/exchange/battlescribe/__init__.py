"""BattleScribe games in, and its rosters in and out."""

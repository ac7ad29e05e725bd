schema: 1
name: Border patrol
pack: border-wars
format: standard
faction: Humans
limits: {gold: 500}
units:
  - {unit: Spearmen, count: 4, options: [Tower shield]}
  - {unit: Knights, name: The vanguard, options: [Morning star]}

name: Border Wars
summary: A small game for the tests.
credit: The Armybuilder contributors
currencies: [{name: gold, icon: coin}]
kinds:
  - {name: Faction, role: faction}
  - {name: Ability, plural: Abilities}
  - name: Gear
    plural: Gear
    role: option
    fields: [{label: Gold, type: cost}]
  - name: Unit
    role: unit
    group_by: type
    fields:
      - {label: Faction, to: faction, many: true}
      - {label: Type, choices: [Foot, Horse, Machine, Monster]}
      - {label: Gold, type: cost, required: true}
      - {label: Max, type: limit}
      - {label: Move, type: number, icon: boot}
      - {label: Armour, type: number, default: 0, icon: shield}
      - {label: Abilities, to: ability, many: true}
formats:
  - name: Standard
    limits: {gold: 500}
    switches: [{name: Winter, text: Snow slows every unit.}]
    changes: [{field: move, add: -1, when: {switch: Winter}}]
rules:
  - {id: army-size, at_most: 10, of: unit}
entries:
  faction:
    - {name: Humans, colour: "#24508f"}
    - {name: Orcs, colour: "#3f6b2a"}
  ability:
    - {name: Brace, text: Strikes first against a charge.}
    - {name: Volley, text: May shoot over friends.}
  gear:
    - {name: Tower shield, text: A wall of oak., fields: {gold: 5}, changes: [{field: armour, add: 1}]}
    - {name: Lance}
    - {name: Morning star, fields: {gold: 10}}
    - {name: Fire pot, text: Sets its target alight., fields: {gold: 2}}
  unit:
    - name: Spearmen
      fields: {faction: Humans, type: Foot, gold: 40, max: 4, move: 3, armour: 1, abilities: Brace}
      options: [Tower shield]
    - name: Archers
      fields: {faction: Humans, type: Foot, gold: 50, max: 3, move: 3, abilities: Volley}
    - name: Knights
      fields: {faction: Humans, type: Horse, gold: 90, max: 2, move: 6, armour: 2}
      options: [{group: Weapon, exactly: 1, from: [Lance, Morning star], default: Lance}]
    - name: Catapult
      fields: {type: Machine, gold: 100, max: 1, move: 1, abilities: Volley}
      options: [{option: Fire pot, at_most: 3}]
    - name: Giant
      fields: {type: Monster, gold: 150, max: 1, move: 4, armour: 3}
    - name: Raiders
      fields: {faction: Orcs, type: Foot, gold: 30, move: 4}
examples:
  - verdict: legal
    roster: {name: Patrol, units: [{unit: Spearmen, count: 4}, {unit: Archers, count: 3}, Knights, Catapult]}
  - verdict: illegal
    breaks: archers-max
    roster: {name: Too many bows, units: [{unit: Archers, count: 4}]}

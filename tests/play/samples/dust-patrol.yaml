name: Dust Patrol
summary: A game for the tests, with squads, one shared 2D6 table and a roll-high attack.
kinds:
  - name: Quirk
    fields: [{label: Luck, type: number, default: 0}]
  - name: Chart
    fields: [{label: Results, dice: 2d6, to: quirk}]
  - {name: Kit, role: option}
  - name: Trooper
    role: unit
    parts: {field: teams, name: Team}
    fields:
      - {label: Teams, type: number, default: 1}
      - {label: Robot, type: flag}
      - {label: Aim, type: number}
      - {label: Pace, type: number}
      - {label: Grit, type: number, default: 2}
      - {label: Sprint, formula: pace * 2}
    options: [Scope, Jet pack]
formats:
  - name: Patrol
    switches: [{name: Sandstorm}]
    changes: [{field: pace, add: -1, when: {switch: Sandstorm}}]
entries:
  quirk:
    - {name: Limping, changes: [{field: pace, set: 2}]}
    - {name: Steady, changes: [{field: aim, add: 1, when: {has: Scope}}]}
    - {name: Lucky, aliases: Charmed, fields: {luck: 2}}
  chart:
    - {name: Veterans, fields: {results: {2-4: Limping, 5-10: Steady, 11-12: Lucky}}}
  kit:
    - {name: Scope, changes: [{field: aim, add: 1}]}
    - {name: Jet pack, changes: [{field: pace, add: 3}]}
  trooper:
    - {name: Scout, fields: {aim: 1, pace: 6}}
    - {name: Fire team, fields: {teams: 2, aim: 0, pace: 4, grit: 3}}
    - {name: Handler, brings: [{unit: Drone, count: 2}], fields: {aim: 0, pace: 4}}
    - {name: Drone, buyable: false, fields: {robot: true, pace: 8, grit: 1}}
rolls: {name: Quirk, from: Veterans, table: results, except: Robot}
combat:
  inputs:
    - {label: Cover, choices: [Open, Soft, Hard]}
    - {label: Distance, type: number, default: 6, at_least: 1, at_most: 36}
  steps:
    - {label: Screen, formula: 2 if cover == "Hard" else 1 if cover == "Soft" else 0, show: nonzero}
    - {label: Needed, formula: 7 + screen + floor(distance / 12)}
  cannot:
    - {if: not given(attacker.aim), because: it is unarmed}
  dice: 2d6
  hit: roll == 12 or roll + attacker.aim >= needed
  rerolls: {attacker: attacker.quirk.luck, defender: defender.quirk.luck}
sheets:
  wounds: grit
  badges: [{field: pace, count_down: false}]
  panels: [{title: Orders, slots: 4, zones: [Waiting, {name: Pinned, text: May not move.}]}]

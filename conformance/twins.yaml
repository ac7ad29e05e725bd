# Games that exist both as a bundled pack and as BattleScribe data in a folder of the same name.
riftway:
  currencies: {choices: troops, rp: requisition-points}
  # The currency in which an army's size is agreed.
  size: choices
  # The kinds of option that each kind of unit is given.
  takes: {troop: [wargear, manifestation], commander: [manifestation, weapon-pick]}
  # The data keeps the army's own options in an entry.
  army: {entry: Faction Background, kind: faction-option}
  # Our name, then the data's. A group tells two of the same name apart.
  names:
    Martyrs: Martyr
    Evasive: "Evasive: 1 token"
    Veteran (Melee): Melee Upgrades/Veteran
    Veteran (Ranged): Ranged Upgrades/Veteran
  # What we charge on top. The Tactician costs a choice and raises the limit by one, where the data makes it free.
  dearer: {Peerless Tactician: {choices: 1}}
  # Where the two are known to differ. A line that has all the names of one of these is never drawn.
  apart:
    - [Hazard Shielding] # The data hides it.
    - [Berserkers, Heavy Weapon Specialist (Melee)] # They lack their melee flag.
    - [Breachers, Heavy Weapon Specialist (Melee)]
    - [Immolator Tank, Service Drones] # It has the Operative flag without the ability.
    - [Tank Hunters, Stabilizer] # They lack their heavy-damage flag.

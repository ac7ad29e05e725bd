name: The Marches
currencies: [{name: crowns, short: cr}]
kinds:
  - {name: Host, role: faction}
  - {name: Build}
  - {name: Charm, fields: [{label: Power, type: number, unit: pt}]}
  - name: Unit
    role: unit
    fields:
      - {label: Host, to: host}
      - {label: Build, to: build}
      - {label: Price, currency: crowns, required: true, aliases: Cost}
      - {label: Most, type: limit}
      - {label: Pace, type: number, unit: cm}
      - {label: Wounds, short: W, type: number, default: 1}
      - {label: Save}
      - {label: Flies, type: flag}
      - {label: Roles, choices: [Line, "Scout, mounted", Siege], many: true}
      - {label: Charms, to: charm, many: true, rated: true}
      - {label: Blows, over: build, prefix: L}
      - {label: Doubled, formula: pace * 2}
      - {label: Arms, columns: [{label: Weapon}, {label: Reach, type: number}, {label: Charms, to: charm, many: true}]}
      - {label: Mood, dice: d6}
      - {label: Lore, type: prose}
entries:
  host: [{name: Fen Folk}]
  build: [{name: Champion}, {name: Light}, {name: Heavy, aliases: Plated}]
  charm: [{name: Ward, text: Turns a blow., fields: {power: 1}}, {name: "Hue, and cry"}]
  unit:
    - name: Reed Cutters
      tags: [levy, wet]
      unique: true
      text: "First line.\n\n  **Second:** [b]bold[/b] line."
      fields:
        host: Fen Folk
        build: Light
        price: 12.5
        most: 0
        pace: 1/3
        save: "+1"
        flies: yes
        roles: [Line, "Scout, mounted"]
        charms: [Ward 1/2, "Hue, and cry"]
        blows: {Champion: 0, Heavy: -2}
        arms: [{weapon: "Hook | crook\\n", reach: 2, charms: [Ward, "Hue, and cry"]}, {weapon: "Net: wet"}]
        mood: {1-3: "Sulks, then: flees", 4-6: "Sings\nloudly"}
        lore: "=1+1"
    - {id: eel, name: "Price: the Eel", fields: {price: 0, save: "'=x", charms: "Hue, and cry"}}

"""Cards of the kinds that real games need."""

from io import BytesIO

from PIL import Image

from armybuilder.printing import documents as d
from armybuilder.printing.content import Back, Badge, Card, Cell, Mark, Passage, Row, Stat, Strip, Table

ATTACKS = Table(
    ("Hero", "Monster", "Infantry", "Armoured Infantry", "Rider", "Armoured Rider"),
    (Row(("23", "33", "53", "43", "43", "33"), "Shot"), Row(("13", "23", "33", "23", Cell("33", True), "23"), "Melee")),
)
WEAPONS = Table(
    ("Range", "Shots", "Hit", "Pierce", "Harm"),
    (
        Row(('24"', "2", Cell("3+", True), "1", "1"), "Pulse rifle", "Suppress 1/2, ignores cover"),
        Row(('6"', "3", "4+", "–", "2"), "Shock maul"),
        Row(('36"', "1", "5+", "3", "D6"), "Rail lance", "Heavy"),
    ),
)
ARCHER = Card(
    "Silverwood Wardens",
    "Infantry · Ranged",
    badges=(Badge("120", "gold"),),
    stats=(
        Stat("Move", "20", "boot", True),
        Stat("Range", "60", "bow"),
        Stat("Strength", "3", "fist"),
        Stat("Wounds", "1", "heart"),
    ),
    tables=(ATTACKS,),
    passages=(Passage("Volley", "If it has not moved, it may shoot **twice** at one target."),),
    colour="#1f6b45",
    emblem="bow",
    stamp="Border Wars, release 3",
    credit="A. Author",
    back=Back("Border Wars", "The Silverwood"),
    strip=Strip("2 of 4", "Swift", "Moves 10 cm further."),
)
TROOPER = Card(
    "Void Breachers",
    "Heavy infantry · 3 models",
    badges=(Badge("2", "points", shape="hex"),),
    stats=(
        Stat("Speed", '6"', "run"),
        Stat("Armour", "3", "armour", True),
        Stat("Health", "4", "heart"),
        Stat("Cover", "1", "shield"),
        Stat("Power", "–", "bolt"),
    ),
    tables=(WEAPONS,),
    passages=(Passage("Breach", "Walls do not block its charge."),),
    colour="#0e7490",
    emblem="rocket",
    stamp="Far Stars, release 1",
    homebrew=True,
    strip=Strip("1 of 3", "Trait", write_in=True),
)
HIRELING = Card(
    "Ashen Drake",
    "Hired beast",
    badges=(
        Badge("5", shape="shield", fill="#d4a017"),
        Badge("6", "cost", "coin"),
        Badge("", "defence", "lock", "diamond"),
    ),
    marks=(Mark("II"), Mark(icon="siege")),
    passages=(Passage("When played", "Destroy one enemy unit with strength 2 or less."),),
    colour="#9a2a1c",
    emblem="flame",
    layout="piece",
    stamp="Old Realms, release 2",
    homebrew=True,
)
SPELL = Card(
    "Veil of Night",
    "Spell",
    badges=(Badge("4", shape="seal", fill="#4b2a7b"),),
    passages=(
        Passage(
            "Cast",
            "Choose a friend in range. Until dawn:\n\n- it cannot be shot at\n- it moves through enemies",
            "4 points",
        ),
        Passage(text="*The moon keeps her own counsel.*"),
    ),
    colour="#553285",
    emblem="moon",
    layout="text",
    stamp="Border Wars, release 3",
)


def picture(colour: str, size: tuple[int, int] = (300, 200), kind: str = "PNG") -> bytes:
    output = BytesIO()
    Image.new("RGB", size, colour).save(output, kind)
    return output.getvalue()


NAMES = ("Silverwood Wardens", "Dawn Lancers", "Oak Guard", "Hedge Witch", "Great Eagle")
TRAITS = Table(("Woodland traits",), tuple(Row((f"Trait {n}",), str(n)) for n in range(1, 7)), die="D6")
SHEET = d.Sheet(
    "Border patrol",
    subtitle="The Silverwood · Standard game",
    colour=ARCHER.colour,
    emblem="leaf",
    stamp=ARCHER.stamp,
    sections=(
        d.Section(
            "",
            (
                d.QrCode("https://example.test/armies/abcdef", "View online"),
                d.Verdict(
                    "illegal",
                    "510 of 500 gold",
                    (
                        d.Finding("error", "Archers: 4 taken, at most 3 allowed. Remove 1."),
                        d.Finding("warning", "No free slot."),
                    ),
                ),
            ),
        ),
        d.Section(
            "Army",
            (
                d.ArmyList(
                    tuple(
                        d.ListRow(name, n, "Infantry", ("Tower shield", "Horn")[: n % 3], "102 gold", (6 - n,) * n)
                        for n, name in enumerate(NAMES, 1)
                    ),
                    "510 gold",
                ),
            ),
        ),
        d.Section("Profiles", (WEAPONS, TRAITS, TRAITS)),
        d.Section(
            "Odds",
            (
                d.HeatMap(
                    NAMES,
                    NAMES,
                    tuple(tuple(d.HeatCell(f"{a * b * 4}%", a * b / 25) for a in range(1, 6)) for b in range(1, 6)),
                    note="Rows attack columns.",
                ),
            ),
        ),
        d.Section(
            "Rules",
            (
                d.Glossary(ARCHER.passages + TROOPER.passages + SPELL.passages),
                d.Prose("## Cover\n\n| Ground | Bonus |\n|-|-|\n| Thicket | +1 |"),
            ),
        ),
        d.Section(
            "Entries",
            (d.Profile(ARCHER.title, ARCHER.subtitle, "120 gold", ARCHER.stats, ARCHER.tables, ARCHER.passages),),
        ),
        d.Section(
            "Table aids",
            (
                d.Tokens(tuple(Badge(str(n), "Oak Guard", "heart", "shield", "#a02020") for n in range(1, 12))),
                d.Panel((d.Zone("Ready", "Cards start here.", "flag"), d.Zone("Moved", icon="boot"))),
            ),
        ),
    ),
)

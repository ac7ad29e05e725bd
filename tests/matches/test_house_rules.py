import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalog.lint import sound_game
from catalog.packs.problems import BadInput
from catalog.play.house_rules import RULES, HouseRule, layer, read_rules
from tests.matches.steps import messages


def rule(kind, of, amount=""):
    return {"rule": kind, "of": of, "amount": amount}


@pytest.mark.parametrize(
    ("house_rule", "text", "verdict"),
    [
        (rule("ban", "giant"), "Giant", "illegal"),
        (rule("ban", "Tower shield"), "Spearmen\n  Tower shield", "illegal"),
        (rule("ban", "Tower shield"), "Spearmen", "legal"),
        (rule("cap", "Archers", "2"), "2x Archers", "legal"),
        (rule("cap", "Archers", "2"), "3x Archers", "illegal"),
        (rule("cap", "Archers", "5"), "5x Archers", "legal"),
        (rule("cap", "Tower shield", "1"), "2x Spearmen\n  Tower shield", "illegal"),
        (rule("price", "Giant", "500"), "Giant", "legal"),
        (rule("price", "Giant", "500.5 gold"), "Giant", "illegal"),
    ],
)
def test_house_rules_decide_the_verdict(host, house_rule, text, verdict):
    assert host(house_rules=[house_rule]).join("Red").submit(text=text)["verdict"] == verdict


def test_house_rules_stay_in_their_match(host, client):
    banned = host(house_rules=[rule("ban", "Giant")]).join("Red").submit(text="Giant")
    assert messages(banned) == "Giant: banned by the house rules. Remove it."
    assert host().join("Red").submit(text="Giant")["verdict"] == "legal"
    assert "house rules" not in client.get("/api/v1/packs/").text


def test_every_faulty_rule_is_named_at_once(refusal):
    rules = [rule("ban", "Gaint"), rule("cap", "Archers", "1.5"), rule("price", "Knights", "9 silver")]
    rules += [rule("cap", "Giant", "1"), rule("cap", "Giant", "2")]
    assert refusal(house_rules=rules).splitlines() == [
        'House rule 1: Border Wars has no unit or option "Gaint". Did you mean Giant?',
        "House rule 2: The cap on Archers needs a whole number from 0 to 1,000.",
        "House rule 3: Say what Knights is paid in. Write 9 gold.",
        "House rule 5: Giant already has another cap. Keep one.",
    ]


words = st.sampled_from(["Giant", "Lance", "Humans", "unit/archers"]) | st.text(max_size=8)
amounts = st.sampled_from(["", "0", "3", "1/3", "-1", "5 gold"]) | st.text(max_size=5)


@given(st.lists(st.builds(HouseRule, st.sampled_from(RULES), words, amounts), max_size=2))
def test_any_rules_make_a_sound_pack_or_are_refused(border_wars, typed):
    try:
        rules = read_rules(border_wars, typed)
    except BadInput as error:
        assert str(error).startswith("House rule")
    else:
        assert read_rules(border_wars, rules) == rules
        assert sound_game(layer(border_wars, rules)).entries.keys() == border_wars.entries.keys()

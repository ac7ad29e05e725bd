import re

import pytest
from django.core.cache import cache
from django.test import Client

from armybuilder.accounts.models import Token, User
from armybuilder.collection.models import Collection
from armybuilder.rosters.models import Roster

PASSWORD = "a long enough phrase"


@pytest.fixture(autouse=True)
def quick_passwords(db, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    cache.clear()


def sign_up(client, username="player", **more):
    return client.post(
        "/accounts/signup/", {"username": username, "password1": PASSWORD, "password2": PASSWORD, **more}
    )


def sign_in(client, login="player", password=PASSWORD):
    return client.post("/accounts/login/", {"login": login, "password": password}).status_code == 302


def start_army(client, name):
    client.post("/packs/border-wars/new/", {"format": "standard", "limit-gold": "500", "name": name})


def armies(client):
    return [army["roster"]["name"] for army in client.get("/api/v1/rosters/").json()["results"]]


def with_token(client):
    secret = re.search(r"armybuilder_[0-9a-f]{48}", client.post("/account/", {"name": "CI"}).text)[0]
    return secret, Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"})


def test_an_account_needs_no_email_and_its_password_can_be_changed(client, mailoutbox):
    assert sign_up(client).status_code == 302
    new = "another long phrase"
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, "password1": new, "password2": new})
    assert (sign_in(Client()), sign_in(Client(), "PLAYER", new), mailoutbox) == (False, True, [])
    assert "sends no email" in Client().get("/accounts/password/reset/").text


def test_with_a_mail_server_a_forgotten_password_is_reset(client, settings, mailoutbox):
    settings.SENDS_MAIL, settings.ACCOUNT_EMAIL_VERIFICATION = True, "optional"
    sign_up(Client(), email="player@example.org")
    client.post("/accounts/password/reset/", {"email": "player@example.org"})
    form = client.get(re.search(r"http://testserver(\S+)", mailoutbox[-1].body)[1]).url
    client.post(form, {"password1": "another long phrase", "password2": "another long phrase"})
    assert sign_in(Client(), "player@example.org", "another long phrase")


def test_a_host_can_close_sign_up(client, settings):
    settings.SIGNUP_OPEN = False
    sign_up(client)
    assert not User.objects.exists()
    assert "/accounts/signup/" not in client.get("/accounts/login/").text


def test_armies_made_before_signing_in_are_kept_on_every_device(client, release):
    start_army(client, "From the laptop")
    sign_up(client)
    start_army(phone := Client(), "From the phone")
    sign_in(phone)
    assert armies(client) == armies(phone) == ["From the phone", "From the laptop"]


def test_the_next_person_at_a_shared_computer_finds_nothing(client, release):
    start_army(client, "Before")
    sign_up(client)
    start_army(client, "After")
    client.post("/accounts/logout/")
    assert armies(client) == []
    sign_up(client, "next")
    assert armies(client) == []


def test_a_token_acts_as_its_user_all_over_the_api_until_it_is_revoked(client, release):
    sign_up(client)
    _, script = with_token(client)
    script.post("/api/v1/rosters/", {"pack": "border-wars", "name": "Scripted"}, "application/json")
    assert armies(script) == armies(client) == ["Scripted"]
    client.post("/account/", {"revoke": Token.objects.get().pk})
    assert script.get("/api/v1/rosters/").status_code == 401


def test_a_token_is_shown_once_stored_as_a_hash_and_opens_no_page(client):
    sign_up(client)
    secret, script = with_token(client)
    assert secret not in client.get("/account/").text + str(Token.objects.values().get())
    assert script.get("/account/").status_code == 302


def test_only_its_user_revokes_a_token_and_it_ends_with_the_account(client):
    sign_up(client)
    _, script = with_token(client)
    sign_up(other := Client(), "other")
    other.post("/account/", {"revoke": Token.objects.get().pk})
    assert script.get("/api/v1/account/").json() == {"username": "player", "packs": []}
    User.objects.update(is_active=False)
    assert script.get("/api/v1/account/").status_code == 401


def test_signing_in_works_when_browser_and_account_each_have_a_collection(client, release):
    sign_up(Client())
    start_army(client, "From the phone")
    Collection.objects.create(pack=release.pack, owner=User.objects.get())
    Collection.objects.create(pack=release.pack, browser=Roster.objects.get().browser)
    assert sign_in(client)
    assert (armies(client), Collection.objects.count()) == (["From the phone"], 2)


def test_a_mail_server_that_is_down_does_not_stop_a_sign_up(client, settings, monkeypatch):
    def refuse(*_):
        raise ConnectionRefusedError

    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"
    monkeypatch.setattr("django.core.mail.backends.locmem.EmailBackend.send_messages", refuse)
    assert "could not send email" in client.get(sign_up(client, email="player@example.org").url).text


def test_signing_up_does_not_tell_whether_an_address_has_an_account():
    sign_up(Client(), "squatter", email="player@example.org", password1="other words", password2="other words")
    assert sign_up(Client(), email="player@example.org").status_code == 302
    sign_in(player := Client(), "player@example.org")
    assert player.get("/api/v1/account/").json()["username"] == "player"


def test_wrong_passwords_lock_one_account_from_every_address_and_no_other(settings):
    sign_up(Client())
    sign_up(Client(), "other")
    settings.PROXIES = 1
    for number in range(5):
        sign_in(Client(headers={"X-Forwarded-For": f"192.0.2.{number}"}), password="wrong")
    assert (sign_in(Client()), sign_in(Client(), "other")) == (False, True)

JSON = "application/json"
MODELS = "/api/v1/packs/border-wars/models/"


def test_a_roster_in_the_body_gets_suggestions(client, release):
    body = {"pack": "border-wars", "units": [{"unit": "Giant", "count": 2}]}
    advice = client.post("/api/v1/suggest/?seed=3", body, JSON).json()
    assert (advice["goal"], advice["seed"], advice["suggestions"][0]["check"]["verdict"]) == ("legal", 3, "legal")


def test_a_suggestion_for_a_stored_roster_can_be_put_back(client, roster):
    address = f"/api/v1/rosters/{roster.edit_key}/"
    client.patch(MODELS, {"models": {"giant": 1}}, JSON)
    advice = client.post(f"{address}suggestions/", {"goal": "surprise", "only_owned": True}, JSON).json()
    taken = {"roster": advice["suggestions"][0]["roster"], "revision": advice["revision"]}
    assert client.put(address, taken, JSON).json()["check"]["totals"] == {"gold": "150"}
    assert client.post(f"/api/v1/rosters/{roster.view_key}/suggestions/", {}, JSON).status_code == 403


def test_text_goes_out_and_comes_back(client, roster):
    text = client.get(f"/api/v1/rosters/{roster.view_key}/text/?style=bbcode").json()["text"]
    read = client.post("/api/v1/lists/", {"text": text}, JSON).json()
    assert (read["check"]["totals"], read["roster"]["name"]) == ({"gold": "245"}, "Ford <guard>")
    assert client.post("/api/v1/rosters/", read["roster"], JSON).status_code == 201


def test_models_are_set_one_by_one_and_forgotten(client, release):
    client.patch(MODELS, {"models": {"Archers": 2, "Giant": 1}}, JSON)
    assert client.patch(MODELS, {"models": {"Giant": 0}}, JSON).json() == {"models": {"unit/archers": 2}}
    assert "Did you mean Giant?" in client.patch(MODELS, {"models": {"Gaint": 1}}, JSON).json()["detail"]
    client.delete(MODELS)
    assert client.get(MODELS).json() == {"models": {}}


def test_models_follow_a_player_who_signs_in(client, release, django_user_model):
    client.patch(MODELS, {"models": {"Archers": 2}}, JSON)
    client.force_login(user := django_user_model.objects.create_user("player"))
    client.patch(MODELS, {"models": {"Giant": 1}}, JSON)
    client.logout()
    assert client.get(MODELS).json() == {"models": {}}
    client.force_login(user)
    assert client.get(MODELS).json() == {"models": {"unit/archers": 2, "unit/giant": 1}}

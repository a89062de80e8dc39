import json

import pytest

from mdsgui import MdsguiError
from mdsgui.summary.models.library import load_model, model_names, save_model


def test_saved_models_are_listed_and_come_back_whole():
    model = load_model("mdt-mse2005-revised").changed(name="Zoë's model")
    save_model(model)
    assert model_names()[0] == "general" and load_model("Zoë's model") == model


@pytest.mark.parametrize("name", ["general", "../outside", ""])
def test_a_name_that_would_do_harm_is_refused(name):
    with pytest.raises(MdsguiError, match="name"):
        save_model(load_model("general").changed(name=name))


VERSION_1 = {
    "format": "mdsgui model",
    "version": 1,
    "name": "old",
    "threshold": 0.3,
    "weights": {"astar": {"position": 2}},
}


def test_version_1_opens(tmp_path):
    (tmp_path / "m.json").write_text(json.dumps(VERSION_1), "utf-8-sig")
    assert load_model(tmp_path / "m.json").weights == {"astar": {"position": 2}}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(VERSION_1)[:-9], "damaged"),
        ("[]", "not an mdsgui model"),
        (json.dumps(VERSION_1 | {"version": 99}), "newer version"),
        (json.dumps(VERSION_1 | {"weights": {"astar": {"sparkle": 1}}}), "unknown feature “sparkle”"),
        (json.dumps(VERSION_1 | {"weights": {"astar": {"position": float("nan")}}}), "“position” is NaN"),
        (json.dumps(VERSION_1 | {"weights": {"astar": {"position": float("inf")}}}), "“position” is inf"),
        (json.dumps(VERSION_1 | {"threshold": 7}), "threshold"),
        (json.dumps(VERSION_1 | {"salience": {"bias": float("nan")}}), "salience.bias.*finite"),
    ],
)
def test_a_bad_model_file_is_refused_with_the_cause(tmp_path, text, cause):
    (tmp_path / "m.json").write_text(text, "utf-8")
    with pytest.raises(MdsguiError, match=cause):
        load_model(tmp_path / "m.json")

"""A project as version 7 saved it, of model-written reports. The files must never be changed."""

import mdsgui
from mdsgui.briefs.export import render
from mdsgui.project.state import load_project
from mdsgui.summary.options import Format


def test_it_exports_as_it_was_saved_without_a_model(data, without_models):
    path = data / "stored/v7/depots.mdsgui"
    assert load_project(path).settings.section.is_locked
    assert render(mdsgui.brief(path), Format.MARKDOWN) == path.with_suffix(".md").read_bytes()
    cells = [row["cells"][0] for row in mdsgui.grid(path).to_dict()["rows"]]
    assert [(each["answer"], each["sentences"][0]["text"][:13]) for each in cells] == [
        ("found", "We employ 410"),
        ("found", "We employ 455"),
    ]

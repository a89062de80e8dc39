"""A project as version 4 saved it. The file must never be changed."""

import mdsgui
from mdsgui.project.state import load_project


def test_it_opens_whole(data):
    path = data / "stored/v4/depots.mdsgui"
    project = load_project(path)
    assert project.seen and not project.corrections
    brief = mdsgui.brief(path)
    assert (brief.title, brief.sections[0].shown.heading) == ("Depots", "Sites")
    assert "canteen" in brief.summaries[0].text and not brief.summaries[0].lost_edits

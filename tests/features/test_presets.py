"""The weights that Zajic et al. published."""

import pytest
from benchmarks.presets import PRESETS, figures, multiling, on_literal_scales

import mdsgui
from mdsgui.features.mode import Mode
from mdsgui.summary.models.library import load_model

LEAD = "The council closed Alder Bridge after inspectors found cracks."
RAMBLE = (
    "Elsewhere a retired beekeeper, two violinists, several anglers, a plumber and a visiting astronomer "
    "spent Sunday painting murals, baking scones, mending kites and rehearsing madrigals in a draughty barn."
)
REPORTS = (
    f"{LEAD} The council will repair the cracks in Alder Bridge. {RAMBLE}",
    "Inspectors found cracks in Alder Bridge, and the council closed it. The repair will take a year.",
)


def first_taken(folder, model):
    summary = mdsgui.summarize(folder, model=model, mode="mdt", trim="none", words=60)
    return summary._pool.wordings.texts[summary._selection.chosen[0]]


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_opens_on_the_subject_and_not_on_the_longest_sentence(folder_of, name):
    assert "Alder Bridge" in first_taken(folder_of(*REPORTS), name)


@pytest.mark.parametrize("name", PRESETS)
def test_a_model_saved_with_the_literal_formulas_keeps_its_behaviour(folder_of, tmp_path, name):
    on_literal_scales(load_model(name)).save(tmp_path / "saved.json")
    assert first_taken(folder_of(*REPORTS), tmp_path / "saved.json") == RAMBLE


@pytest.mark.parametrize("name", ["mdt-mse2005", "mdt-mse2005-revised"])
def test_relevance_does_not_drown_the_other_mse_weights(sample, name):
    model = load_model(name)
    without_position = model.with_weights(Mode.MDT, {"sentence_index": 0.0})
    summary = mdsgui.summarize(sample, model=without_position, mode="mdt", trim="none")
    largest_weight = max(model.weights[Mode.MDT].values())
    assert 0 < summary._selection.problem.scores.max() <= largest_weight


def test_the_presets_reach_their_targets_on_multiling(shared):
    prepared_topics = multiling(shared / "corpora")
    found = {name: figures(prepared_topics, load_model(name)) for name in PRESETS}
    assert len(prepared_topics) == 10
    assert min(each.rouge_2 for each in found.values()) >= 18
    assert found["mdt-duc2005"].trimmed_share >= 0.25

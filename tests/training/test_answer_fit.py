import json

import numpy as np
import pytest

from mdsgui.answering import rows, standing
from mdsgui.answering.fit import FITS, Depth, shipped_fits
from mdsgui.support.errors import MdsguiError
from mdsgui.support.logistic import chance_of
from mdsgui.support.progress import SILENT
from mdsgui.training import answer_fit, question_sets
from mdsgui.training.answer_fit import COLUMNS, Case, fit_to


def test_the_shipped_fits_have_the_signals_that_a_rebuild_would_give():
    for depth, fit in shipped_fits().items():
        of_standing = () if depth is Depth.FOREIGN else standing.SIGNALS
        assert tuple(fit.coefficients)[1:] == (*COLUMNS[depth], *of_standing)


def test_planted_coefficients_are_recovered_and_found_keeps_its_promise():
    chance = np.random.default_rng(0)
    cases = []
    for _ in range(1500):
        signals = {"words": chance.normal(0, 1, 8), "neighbours_words": chance.normal(0, 1, 8)}
        signals |= dict.fromkeys(rows.SIGNALS, np.zeros(8))
        cases.append(Case(signals, chance.random(8) < chance_of(2.5 * signals["words"] - 3)))
    fit = fit_to({"planted": cases}, Depth.WORDS)
    assert list(fit.coefficients.values())[:4] == pytest.approx([-3, 2.5, 0, 0], abs=0.3)
    found = [case.labels.any() for case in cases if chance_of(fit.log_odds(case.signals)).max() >= fit.found]
    assert np.mean(found) > 0.85 > np.mean([case.labels.any() for case in cases])


def test_a_rebuild_fits_every_depth_with_near_misses_among_its_cases(tmp_path, monkeypatch):
    places = {"Aldby": 40, "Brough": 75, "Colne": 310, "Denby": 12}
    forms = {
        "english": (
            "The {} depot employs {} people. Its roof was mended in the spring.",
            "How many work at {}?",
        ),
        "spanish": (
            "El almacén de {} tiene {} empleados. El tejado se reparó durante la primavera del año pasado.",
            "¿Cuántos empleados tiene el almacén de {}?",
        ),
    }
    for name, (text, question) in forms.items():
        (docs := tmp_path / "questions" / name / "docs").mkdir(parents=True)
        lines = []
        for place, staff in places.items():
            (docs / f"{place}.txt").write_text(text.format(place, staff), "utf-8")
            asked = {"question": question.format(place), "english": f"How many work at {place}?"}
            lines.append(json.dumps({**asked, "source": f"{place}.txt", "answer": str(staff)}))
        (docs.parent / "questions.jsonl").write_text("\n".join(lines * 2), "utf-8")
    with pytest.raises(MdsguiError, match="does not hold the question set wikipedia"):
        answer_fit.rebuild_fits(tmp_path, tmp_path / "out", SILENT)
    for sets, names in (
        ("ENGLISH", ("english",)),
        ("OWN_WORDS", ()),
        ("FIGURE", ()),
        ("FOREIGN", ("spanish",)),
    ):
        monkeypatch.setattr(question_sets, f"{sets}_SETS", names)
    monkeypatch.setattr(question_sets, "STANDING_SET", "english")
    read = answer_fit.gather(tmp_path, SILENT)[Depth.READ]["english"]
    assert {case[2:] for case in read} == {(False, False), (True, False), (True, True)}
    answer_fit.rebuild_fits(tmp_path, tmp_path / "out", SILENT)
    fits = json.loads((tmp_path / "out" / FITS).read_text("utf-8"))
    assert set(fits) == set(Depth) and fits["read"]["coefficients"]["judge"] > 0
    assert set(standing.SIGNALS) < set(fits["read"]["coefficients"])

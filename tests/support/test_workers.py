import math
import os
import sys
import time

import pytest

from mdsgui.support.errors import Cancelled
from mdsgui.support.progress import SILENT, Progress
from mdsgui.support.workers import Failure, map_in_workers


def test_results_keep_their_order_and_an_error_costs_one_item():
    results = map_in_workers(math.sqrt, [4, -1, 9, 16], SILENT, "")
    assert results[::2] == [2, 3] and results[3] == 4 and "ValueError" in results[1].reason


def test_a_hang_or_a_crash_costs_one_item(monkeypatch):
    monkeypatch.setenv("MDSGUI_WORKERS", "1")
    hung, after = map_in_workers(time.sleep, [600, 0], SILENT, "", seconds_each=3)
    assert "longer than" in hung.reason and after is None
    assert all(isinstance(result, Failure) for result in map_in_workers(os._exit, [1, 1], SILENT, ""))


def test_cancel_ends_work_in_progress():
    reports = []
    progress = Progress(lambda *report: (reports.append(report), len(reports) > 2 and progress.cancel.set()))
    with pytest.raises(Cancelled):
        map_in_workers(time.sleep, [600], progress, "")


def test_workers_start_though_the_import_path_holds_more_than_strings(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "path", [*sys.path, tmp_path, b"bytes", None])
    assert map_in_workers(math.sqrt, [4], SILENT, "") == [2]

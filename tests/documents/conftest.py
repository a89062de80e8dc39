import pytest

from mdsgui.documents.sources import loading as reading
from mdsgui.support.workers import attempt


@pytest.fixture
def in_process(monkeypatch):
    """Stands in for the workers, which start slowly and cannot see a patch. Lists the files sent."""
    sent = []

    def map_here(function, items, *_):
        sent.extend(item.path.name for item in items)
        return [attempt(function, item) for item in items]

    monkeypatch.setattr(reading, "map_in_workers", map_here)
    return sent

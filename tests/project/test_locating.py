import pytest

from mdsgui.project.locating import relocated


@pytest.mark.parametrize(
    ("files", "before", "chosen", "after"),
    [
        (["new/a.txt", "new/other.txt"], ["old/a.txt", "old/b.txt"], "new", ["new/a.txt", "old/b.txt"]),
        (["new/other.txt"], ["old/slides.pptx"], "new", ["old/slides.pptx"]),
        (["new/a.txt"], ["old/a.txt", "old/README"], "new", ["new/a.txt", "old/README"]),
        (["new/x/a.txt", "new/y/a.txt"], ["x/a.txt", "y/a.txt"], "new", ["new/x/a.txt", "new/y/a.txt"]),
        (["y/a.txt"], ["x/a.txt", "y/a.txt"], "y", ["x/a.txt", "y/a.txt"]),
        (["new/docs/a.txt"], ["old/docs"], "new", ["new/docs"]),
        (["new/j.smith/a.txt"], ["old/j.smith"], "new/j.smith", ["new/j.smith"]),
        (["renamed/a.txt"], ["minutes 2024.03"], "renamed", ["renamed"]),
        (["renamed/a.txt"], ["one", "two"], "renamed", ["renamed", "two"]),
        (["new/two/a.txt"], ["one", "two"], "new/two", ["one", "new/two"]),
        (["all/two/a.txt"], ["all/one", "all/two"], "all", ["all/one", "all/two"]),
    ],
)
def test_what_the_chosen_folder_stands_for(tmp_path, files, before, chosen, after):
    for name in files:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    paths = [tmp_path / name for name in before]
    assert relocated(paths, tmp_path / chosen) == [tmp_path / name for name in after]

"""Which sources a stored section or cell names. The texts are model-written."""

import json
import shutil

import mdsgui
from mdsgui.briefs.brief import Brief


def strings_in(value):
    if isinstance(value, dict):
        return strings_in([*value, *value.values()])
    if isinstance(value, list):
        return set().union(*map(strings_in, value))
    return {value}


def stored(result):
    brief = Brief.of(result)
    brief.compare_sources()
    return brief.sections[0].to_store()


def test_other_words_that_equal_a_files_name_do_not_name_it(tmp_path):
    (tmp_path / "ferry.txt").write_text("The harbour ferry carried ninety thousand passengers.", "utf-8")
    (tmp_path / "notes").write_text("Beekeepers in Lenholt lost half of their hives to mites.", "utf-8")
    (tmp_path / "text").write_text("Astronomers at the observatory found a comet beyond Jupiter.", "utf-8")
    summary = mdsgui.summarize(tmp_path, query="How many passengers did the ferry carry?", as_text=True)
    assert len(summary.documents) == 3 and stored(summary).named == ("ferry.txt",)


def test_no_field_that_holds_a_source_is_overlooked(data, sample):
    shutil.copytree(data / "agreement/figure", sample / "mine")
    shutil.copyfile(sample / "2-wire-report.txt", sample / "wire-copy.txt")
    summary = mdsgui.summarize(sample, words=400)
    shown = stored(summary)
    written = strings_in([json.loads(each.as_json) for each in (shown, *shown.lines)])
    assert set(shown.named) == written & {each.source for each in summary.collection.documents}
    assert set(shown.named) > set(summary.sources)

"""A file in every input format, each with a sentence of its own."""

import json
import shutil
import sys
from pathlib import Path

import pptx

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "documents"))

import samples

_TESTS = Path(samples.__file__).parents[1]
# The first two fit in 14 words only when trimmed.
_NEWS = {
    "pdf": "However, the harbour board closed the northern pier after a winter storm had cracked it.",
    "docx": "However, the village school has moved all of its classes to the old town hall.",
    "odt": "The library will lend its rare maps to a museum in the capital for the winter.",
    "rtf": "Farmers in the valley lost a third of their apples to a late frost.",
    "html": "The hospital has hired twelve nurses for its new ward for children.",
    "md": "A cycle lane will link the railway station with the university by next autumn.",
    "eml": "The theatre sold every ticket for its spring season within two days.",
    "msg": "Engineers found a leak in the main pipe under the market square.",
    "xlsx": "Customers said that the new parking machines often refuse their cards.",
    "csv": "Residents asked the council to collect garden waste more often in summer.",
    "jsonl": "The airport expects more passengers once the second runway has opened.",
    "pptx": "The museum will open a gallery of model ships at the end of the year.",
    "epub": "The lighthouse keeper kept a diary of every ship that passed the point.",
    "vtt": "We have agreed to buy two electric buses for the route to the coast.",
    "png": "The bakery on the corner has won a prize for its rye bread.",
    "txt": "Volunteers planted four hundred oak trees along the old canal.",
}
_FRENCH = "Le conseil municipal a décidé de fermer le vieux pont pendant toute la durée des travaux. "


def write(folder: Path) -> set[str]:
    """Return the names of the English files. `french.txt` is there for the language identifier."""
    folder.mkdir()
    path = {kind: folder / f"news.{kind}" for kind in _NEWS}
    # The broken word makes the reader consult the large list of word frequencies.
    broken = "\n\nThe repairs will be paid for by the regional govern-\\\nment over the next three years."
    samples.write_pdf(path["pdf"], _NEWS["pdf"] + broken)
    samples.write_docx(path["docx"], "School", [_NEWS["docx"]])
    samples.write_odt(path["odt"], samples.tagged("text:p", [_NEWS["odt"]]))
    samples.write_xlsx(path["xlsx"], Replies=[["text"], [_NEWS["xlsx"]]])
    path["eml"].write_bytes(samples.eml("Theatre", _NEWS["eml"]))
    path["msg"].write_bytes(samples.msg("Leak", _NEWS["msg"]))
    path["epub"].write_bytes(samples.epub(f"<p>{_NEWS['epub']}</p>"))
    samples.picture_of([_NEWS["png"]]).save(path["png"])
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[1]).placeholders[1].text = _NEWS["pptx"]
    deck.save(path["pptx"])
    texts = {
        "vtt": f"WEBVTT\n\n00:01.000 --> 00:05.000\n{_NEWS['vtt']}\n",
        "rtf": samples.rtf([_NEWS["rtf"]]),
        "html": '<html><head><meta name="date" content="2024-03-15"></head><body>'
        '<div><a href="/">Home</a></div>'
        f"<article><p>{_NEWS['html']}</p></article><footer>Contact us</footer></body></html>",
        "md": f"# Cycling\n\n{_NEWS['md']}\n",
        "csv": f"id,text\n1,{_NEWS['csv']}\n",
        "jsonl": json.dumps({"text": _NEWS["jsonl"]}),
        "txt": _NEWS["txt"],
    }
    for kind, text in texts.items():
        path[kind].write_text(text, "utf-8")
    legacy = [shutil.copy(file, folder) for file in (_TESTS / "data" / "legacy").glob("*-a.doc")]
    (folder / "french.txt").write_text(_FRENCH * 4, "utf-8")
    return {Path(file).name for file in (*path.values(), *legacy)}

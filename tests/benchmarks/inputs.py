"""Folders of any size whose articles all differ, so that no cache and no copy detection flatters them."""

import json
import random
import re
import shutil
from functools import cache

ARTICLE_WORDS = 600


@cache
def _stories(corpora):
    """News paragraphs, grouped by event."""
    topics = sorted(
        [*corpora.glob("*/multiling/*"), *corpora.glob("*/neus/*")], key=lambda path: path.parts[-2:]
    )
    texts = [[path.read_text("utf-8") for path in sorted(topic.glob("docs/*"))] for topic in topics]
    return [
        [line for text in topic for line in text.splitlines() if len(line.split()) > 12] for topic in texts
    ]


def _varied(paragraph, rng, vocabulary):
    """Swap a fifth of the longer words, so that a reused paragraph brings new sentences and bigrams."""
    return re.sub(
        r"\b[a-z]{6,}\b", lambda word: rng.choice(vocabulary) if rng.random() < 0.2 else word[0], paragraph
    )


def gathered(folders, folder, count):
    """The first documents of these folders, copied into one."""
    folder.mkdir(parents=True)
    for number, path in enumerate([path for each in folders for path in sorted(each.iterdir())][:count]):
        shutil.copy(path, folder / f"{number}{path.suffix}")
    return folder


def articles(corpora, folder, count, seed=0):
    """Real paragraphs from the seed's event on; when they run out, after about 170 articles, varied ones."""
    rng, stories = random.Random(seed), _stories(corpora)
    paragraphs = [paragraph for story in stories[seed:] + stories[:seed] for paragraph in story]
    vocabulary = sorted(set(re.findall(r"\b[a-z]{6,}\b", " ".join(paragraphs))))
    folder.mkdir(parents=True)
    used = 0
    for number in range(count):
        article, words = [], 0
        while words < ARTICLE_WORDS - 20:
            paragraph = paragraphs[used % len(paragraphs)]
            article.append(paragraph if used < len(paragraphs) else _varied(paragraph, rng, vocabulary))
            used, words = used + 1, words + len(paragraph.split())
        (folder / f"{number:05}.txt").write_text("\n\n".join(article), "utf-8")
    return folder


def as_pdfs(texts, folder):
    import typst

    folder.mkdir()
    template = b"#json(bytes(sys.inputs.paragraphs)).map(par).join()"
    fonts = typst.Fonts(include_system_fonts=False)
    for path in texts.iterdir():
        paragraphs = json.dumps(path.read_text("utf-8").split("\n\n"))
        pdf = typst.compile(template, font_paths=fonts, sys_inputs={"paragraphs": paragraphs})
        (folder / f"{path.stem}.pdf").write_bytes(pdf)
    return folder


def rewordings(corpora, folder, count):
    rng, article = random.Random(0), _stories(corpora)[0][:14]
    vocabulary = sorted(set(re.findall(r"\b[a-z]{6,}\b", " ".join(_stories(corpora)[0]))))
    folder.mkdir(parents=True)
    for number in range(count):
        text = "\n\n".join(
            _varied(_varied(paragraph, rng, vocabulary), rng, vocabulary) for paragraph in article
        )
        (folder / f"{number}.txt").write_text(text, "utf-8")
    return folder


def book(corpora, folder, pages):
    stories = dict.fromkeys(path.read_text("utf-8") for path in sorted(corpora.glob("*/squality/*/docs/*")))
    folder.mkdir(parents=True)
    (folder / "book.txt").write_text("\n\n".join(stories)[: pages * 3000], "utf-8")
    return folder


def printed_book(corpora, folder, pages):
    """Small pages, since the stories would not fill so many large ones."""
    import typst

    text = (book(corpora, folder, pages // 2) / "book.txt").read_text("utf-8")
    (folder / "book.txt").unlink()
    size = len(text) // pages
    sheets = [" ".join(text[start : start + size].split()) for start in range(0, size * pages, size)]
    template = b'#set page(paper: "a5")\n#json(bytes(sys.inputs.sheets)).map(par).join(pagebreak())'
    (folder / "book.pdf").write_bytes(typst.compile(template, sys_inputs={"sheets": json.dumps(sheets)}))


def training_corpus(corpora, folder, topics):
    """Topics of ten articles. A reference is the openings of five of them."""
    for topic in range(topics):
        documents = articles(corpora, folder / str(topic) / "docs", 10, seed=topic * 13)
        openings = [
            " ".join(path.read_text("utf-8").split()[:50]) for path in sorted(documents.iterdir())[::2]
        ]
        (folder / str(topic) / "references").mkdir()
        (folder / str(topic) / "references/1.txt").write_text(" ".join(openings), "utf-8")
    return folder

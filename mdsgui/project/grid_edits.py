"""Each thing that an analyst can do to the grid, as a function from one project to the next."""

from collections.abc import Sequence

from mdsgui.briefs.grid.cell import Cell
from mdsgui.briefs.grid.plan import Mark, distinct_questions
from mdsgui.project.state import Project
from mdsgui.summary.settings import Edit, SentenceKey


def change(project: Project, **fields: object) -> Project:
    return project.changed(grid=project.grid.changed(**fields))


def ask(project: Project, questions: Sequence[str]) -> Project:
    return change(project, questions=distinct_questions([*project.grid.questions, *questions]))


def reword(project: Project, old: str, new: str) -> Project:
    """The column's marks go with its question."""
    plan = project.grid
    marks = [each.changed(question=new) if each.question == old else each for each in plan.marks]
    questions = distinct_questions([new if each == old else each for each in plan.questions])
    return change(project, questions=questions, marks=marks)


def remove(project: Project, question: str) -> Project:
    plan = project.grid
    marks = [each for each in plan.marks if each.question != question]
    return change(project, questions=[each for each in plan.questions if each != question], marks=marks)


def move(project: Project, column: int, step: int) -> Project:
    questions = list(project.grid.questions)
    if 0 <= column + step < len(questions):
        questions.insert(column + step, questions.pop(column))
    return change(project, questions=questions)


def with_mark(project: Project, mark: Mark, **fields: object) -> Project:
    """Replace a cell's present `mark` with one that has these fields changed."""
    new = mark.changed(**fields)
    others = [each for each in project.grid.marks if (each.question, each.row) != (mark.question, mark.row)]
    return change(project, marks=others if new.is_blank else [*others, new])


def check(project: Project, mark: Mark, cell: Cell) -> Project:
    """Check the cell, or uncheck it if it is checked."""
    return with_mark(project, mark, checked=None if mark.checked else cell)


def take(project: Project, mark: Mark, sentence: SentenceKey | None) -> Project:
    """Put a sentence in place of what the cell has. None gives the choice back to the search."""
    kept = [each for each in mark.edits if each.excluded and each.sentence != sentence]
    pins = [Edit(sentence=sentence, pinned=True)] if sentence else []
    return with_mark(project, mark, edits=[*kept, *pins], is_cleared=False)


def take_next(project: Project, mark: Mark, cell: Cell, candidates: Sequence[SentenceKey]) -> Project:
    """Take the next of `candidates`, which come likeliest first. After the last, the search chooses."""
    pins = [each.sentence for each in mark.edits if each.pinned]
    shown = pins[-1:] or ([] if mark.is_cleared else [line.sentence for line in cell.lines])
    passed = [place for place, each in enumerate(candidates) if each in shown]
    following = min(passed, default=-1) + 1
    return take(project, mark, candidates[following] if following < len(candidates) else None)


def clear(project: Project, mark: Mark) -> Project:
    """Say that nothing answers, or take that back."""
    kept = [each for each in mark.edits if each.excluded]
    return with_mark(project, mark, edits=kept, is_cleared=not mark.is_cleared)

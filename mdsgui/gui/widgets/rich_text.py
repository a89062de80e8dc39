"""Pieces of rich text that several panels draw. Each takes HTML, so the caller escapes any plain text."""

from mdsgui.gui.widgets.theme import colours


def coloured(colour: str, html: str) -> str:
    return f"<span style='color:{colour}'>{html}</span>"


def highlighted(html: str) -> str:
    return f"<b style='background:{colours().mark_wash}'>{html}</b>"


def link(target: str | int, colour: str, html: str) -> str:
    return f"<a href='{target}' style='color:{colour};text-decoration:none'>{html}</a>"

"""Brings the Polish catalogue up to date with the source: `uv run python -m scripts.messages`. It needs no gettext."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import polib
from django.utils.translation import templatize

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = ROOT / "tournament/locale/pl/LC_MESSAGES/django.po"
PACKAGES = ("tournament", "registration", "games", "standings")
PLURAL_FORMS = 3

# What each function's leading arguments are.
SIGNATURES = {"_": ("text",), "gettext": ("text",), "ngettext": ("text", "plural"), "pgettext": ("context", "text")}
_STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_TEMPLATE_CALL = re.compile(rf"\b(?:_|[np]?gettext)\({_STRING}(?:, {_STRING})?")


class Message(NamedTuple):
    text: str
    plural: str = ""
    context: str = ""


def source_messages() -> list[Message]:
    sources = [path.read_text("utf-8") for package in PACKAGES for path in sorted((ROOT / package).rglob("*.py"))]
    for path in sorted((ROOT / "templates").rglob("*.html")):
        sources += [f"{call})" for call in _TEMPLATE_CALL.findall(templatize(path.read_text("utf-8")))]
    return list(dict.fromkeys(message for source in sources for message in _calls(source)))


def _calls(source: str) -> Iterator[Message]:
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda node: node.lineno):
        name = getattr(call.func, "id", "").removesuffix("_lazy").removesuffix("_noop")
        roles = SIGNATURES.get(name, ())
        texts = [str(arg.value) for arg in call.args[: len(roles)] if isinstance(arg, ast.Constant)]
        if roles and len(texts) == len(roles):
            yield Message(**dict(zip(roles, texts, strict=True)))


def message_of(entry: polib.POEntry) -> Message:
    return Message(entry.msgid, entry.msgid_plural, entry.msgctxt or "")


def main() -> None:
    catalogue = polib.pofile(str(CATALOGUE), wrapwidth=0)
    known = {message_of(entry): entry for entry in catalogue}
    catalogue[:] = [known.get(message) or _blank(message) for message in source_messages()]
    catalogue.save()
    print(f"{len(catalogue)} messages, {len(catalogue.untranslated_entries())} to translate in {CATALOGUE}")


def _blank(message: Message) -> polib.POEntry:
    forms = dict.fromkeys(range(PLURAL_FORMS), "") if message.plural else {}
    return polib.POEntry(
        msgid=message.text, msgid_plural=message.plural, msgctxt=message.context or None, msgstr_plural=forms
    )


if __name__ == "__main__":
    main()

"""`python -m tienlen.wording.catalogues` brings the catalogues up to date with the source.

It adds new messages to each .po file, drops those that are gone, lists those still to translate,
and compiles. The compiled files are committed, so that an install from git needs no build step.
"""

from __future__ import annotations

import io
import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from babel.messages import mofile, pofile
from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_dir

from tienlen.wording.language import CATALOGUES, DOMAIN, ENGLISH, LANGUAGES

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "service" / "tienlen_service" / "web"
PARTS = ("profile", "study")  # the folders of the page's scripts that have catalogues of their own
TRANSLATED = [language for language in LANGUAGES if language != ENGLISH]

_PYTHON = [ROOT / "tienlen", ROOT / "service" / "tienlen_service", ROOT / "cli"]
_Id = str | tuple[str, ...]  # a message with a plural has both forms


def path_of(language: str, suffix: str) -> Path:
    return Path(CATALOGUES, language, "LC_MESSAGES", DOMAIN + suffix)


def catalogue(language: str) -> Catalog:
    with path_of(language, ".po").open("rb") as file:
        return pofile.read_po(file, language)


def messages_in_the_source() -> Catalog:
    """Every literal given to `tr`, `trn` or `tr_noop`, in Python or in the page's JavaScript."""
    template = Catalog()
    in_python = (_extract(folder, "**.py", "python") for folder in _PYTHON)
    for _, message in chain(_extract(PAGE / "js", "**.js", "javascript"), *in_python):
        template.add(message)
    return template


def compiled(language: str) -> dict[Path, bytes]:
    """The files that are made from a .po file: gettext's, and the page's share as JSON."""
    translations, buffer = catalogue(language), io.BytesIO()
    mofile.write_mo(buffer, translations)
    files = {path_of(language, ".mo"): buffer.getvalue()}
    for prefix, wanted in _page_shares().items():
        if page := {forms(m.id)[0]: m.string for m in translations if m.id in wanted}:
            text = json.dumps(page, ensure_ascii=False, indent=0, sort_keys=True) + "\n"
            files[PAGE / "messages" / f"{prefix}{language}.json"] = text.encode()
    return files


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """The one form of a message or a translation, or its singular and its plurals."""
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def save(translations: Catalog, language: str) -> None:
    with path_of(language, ".po").open("wb") as file:
        pofile.write_po(
            file, translations, width=100, no_location=True, ignore_obsolete=True, sort_output=True
        )
    for path, data in compiled(language).items():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)


def untranslated(translations: Catalog) -> list[Message]:
    return [message for message in translations if not all(forms(message.string))]


def _page_shares() -> dict[str, set[_Id]]:
    """The page's messages, by the prefix of their file. A part's file repeats no main one."""
    shares: dict[str, set[_Id]] = defaultdict(set)
    for path, message in _extract(PAGE / "js", "**.js", "javascript"):
        folder = Path(path).parts[0]
        shares[f"{folder}." if folder in PARTS else ""].add(message)
    return {prefix: own - shares[""] if prefix else own for prefix, own in shares.items()}


def _extract(folder: Path, pattern: str, method: str) -> Iterator[tuple[str, _Id]]:
    """Each message, after the path of its file within the folder."""
    keywords = {"tr": None, "tr_noop": None, "trn": (1, 2)}
    options = {pattern: {"parse_template_string": True}}  # looks inside JavaScript's `${…}`
    for path, _, message, _, _ in extract_from_dir(folder, [(pattern, method)], options, keywords):
        yield path, message


def main() -> None:
    template = messages_in_the_source()
    for language in TRANSLATED:
        translations = catalogue(language)
        translations.update(template, no_fuzzy_matching=True, update_creation_date=False)
        save(translations, language)
        for message in untranslated(translations):
            print(f"{language}: not translated: {message.id!r}")


if __name__ == "__main__":
    main()

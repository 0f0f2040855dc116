"""`python -m tests.cli.catalogues` adds new messages to the .po files and compiles them.

The compiled files are committed, so that an install from git needs no build step.
"""

import io

from babel.messages import mofile, pofile
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir

from tests.support import ROOT
from tienlen.coach.reasons import WORDINGS
from tienlen.wording.language import LANGUAGES

PACKAGES = [ROOT / "tienlen", ROOT / "service", ROOT / "cli"]
TRANSLATED = [language for language in LANGUAGES if language != "en"]


def path_of(language, suffix):
    return ROOT / "tienlen" / "wording" / "locale" / language / "LC_MESSAGES" / f"tienlen{suffix}"


def messages_in_the_source():
    template = Catalog()
    keywords = {"tr": None, "later": None, "trn": (1, 2)}
    for package in PACKAGES:
        for _, _, message, _, _ in extract_from_dir(package, keywords=keywords):
            template.add(message)
    for message in WORDINGS.values():
        if "{seat}" not in message:  # the screen has a name for each seat
            template.add(message)
    return template


def catalogue(language):
    with path_of(language, ".po").open("rb") as file:
        return pofile.read_po(file, language)


def compiled(language):
    buffer = io.BytesIO()
    mofile.write_mo(buffer, catalogue(language))
    return buffer.getvalue()


def main():
    template = messages_in_the_source()
    for language in TRANSLATED:
        found = catalogue(language)
        found.update(template, no_fuzzy_matching=True, update_creation_date=False)
        with path_of(language, ".po").open("wb") as file:
            pofile.write_po(file, found, width=100, no_location=True, ignore_obsolete=True)
        path_of(language, ".mo").write_bytes(compiled(language))
        for message in found:
            if not all(message.string if message.pluralizable else [message.string]):
                print(f"{language}: not translated: {message.id!r}")


if __name__ == "__main__":
    main()

"""Reads the COMMAND of `exec:COMMAND`, and says how to mend one that cannot run."""

from __future__ import annotations

import errno
import io
import os
import shlex
import shutil

_IS_WINDOWS = os.name == "nt"


def command_words(command: str) -> list[str]:
    """The command as a shell would split it, or a `ValueError` if it names no program."""
    words = split(command)
    if not words:
        raise ValueError("write a command after exec:")
    if not shutil.which(words[0]):
        raise ValueError(_why_not_a_program(words[0]))
    return words


def split(command: str) -> list[str]:
    """Expands a `~` that starts a word, unless it is quoted."""
    stream = io.StringIO(command)
    lexer = shlex.shlex(stream, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if _IS_WINDOWS:
        lexer.escape = ""  # there, a backslash separates folders
    words, start = [], 0
    for word in lexer:
        words.append(os.path.expanduser(word) if command[start:].lstrip()[:1] == "~" else word)
        start = stream.tell()
    return words


def why_not_started(error: OSError | ValueError) -> str:
    """The system's own words mislead for a script that was found but has a bad first line."""
    if isinstance(error, OSError) and error.errno == errno.ENOEXEC:
        return "it is not a program for this machine; a script needs a first line like #!/bin/sh"
    if isinstance(error, FileNotFoundError):
        return "the interpreter on its #! line was not found, or that line ends in CRLF"
    return str(error)


def _why_not_a_program(word: str) -> str:
    has_folder = bool(os.path.dirname(word))
    if os.path.isdir(word):
        return f"{word!r} is a folder"
    # PATH may hold the file without the permission to run it.
    path = word if os.path.isfile(word) else shutil.which(word, os.F_OK)
    if path is None:
        return f"there is no file {word!r}" if has_folder else f"{word!r} is not on the PATH"
    if _IS_WINDOWS:
        return f"{word!r} is not a program: name its interpreter first, as in exec:python bot.py"
    cures = []
    if not os.access(path, os.X_OK):
        cures.append(f"is not executable: run chmod +x {shlex.quote(path)}")
    if path == word and not has_folder:
        cures.append(f"is in this folder, not on the PATH: write {shlex.quote('./' + word)}")
    return f"{word!r} " + "; and it ".join(cures)

"""Runs a fuzzer under atheris. Without atheris, its `check` is still an ordinary function."""

import sys
import tempfile
from pathlib import Path


def fuzz(check, samples, words=()):
    """Calls `check(data)` on mutations of the samples. libFuzzer reads the command line."""
    import atheris

    # Atheris leaves through `exit`, so the folder outlives the run, and a finding with it.
    folder = Path(tempfile.mkdtemp(prefix="tienlen-fuzz-"))
    corpus = folder / "corpus"
    corpus.mkdir()
    for index, sample in enumerate(samples):
        (corpus / str(index)).write_bytes(sample)
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in words)
    (folder / "words").write_text("".join(f'"{word}"\n' for word in escaped))
    flags = [f"-artifact_prefix={folder}/", "-timeout=20", "-rss_limit_mb=1000", "-max_len=2000"]
    flags += [f"-dict={folder / 'words'}"] if words else []
    atheris.Setup([sys.argv[0], str(corpus), *flags, *sys.argv[1:]], check)
    atheris.Fuzz()


def instrument(*prefixes):
    """Has atheris follow the branches of the loaded modules whose names begin so."""
    import gc
    import types

    import atheris

    for function in gc.get_objects():
        is_written = (
            type(function) is types.FunctionType and function.__code__.co_filename[0] != "<"
        )
        if is_written and (function.__module__ or "").startswith(prefixes):
            atheris.instrument_func(function)

"""Compiling the kernel: its cache, Numba's settings, and Ctrl-C."""

import os
import resource
import signal
import subprocess
import sys
import time

import pytest
from filelock import FileLock

from tests.support import TIENLEN
from tienlen.bots.cache_location import KEPT_SECONDS
from tienlen.bots.kernel.cache import cache_folder

# A small kernel, in two files, that compiles in a second.
PRICES = """
PRICE = 20
def doubled(count):
    return 2 * count * PRICE
def never_compiled():
    return 1
"""
PROGRAM = """
from prices import doubled
from tienlen.bots.kernel.compiler import entry_point
@entry_point
def total(cards):
    return doubled(cards.bit_count())
print(total(7))
"""


def start(folder, prices=PRICES, cache=None, prepare=None, program=PROGRAM, **settings):
    folder.mkdir(exist_ok=True)
    (folder / "prices.py").write_text(prices)
    return subprocess.Popen(
        [sys.executable, "-B", "-c", program],
        cwd=folder,
        env=os.environ | {"NUMBA_CACHE_DIR": str(cache or folder / "cache")} | settings,
        preexec_fn=prepare,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def run(*arguments, **options):
    """What the kernel gave, and how often the run said that it was compiling."""
    with start(*arguments, **options) as child:
        output, errors = child.communicate()
    assert child.returncode == 0, errors
    return int(output), errors.count("Compiling")


@pytest.mark.slow
def test_the_cache_notices_only_an_edit_to_compiled_code_and_may_be_unwritable(tmp_path):
    assert run(tmp_path) == (120, 1)
    idle_edits = "# A comment.\n" + PRICES.replace("return 1", "return 2")
    assert run(tmp_path / "elsewhere", idle_edits, tmp_path / "cache") == (120, 0)
    assert run(tmp_path, PRICES.replace("= 20", "= 30")) == (180, 1)
    assert run(tmp_path, PRICES.replace("2 * count", "2 + count")) == (62, 1)
    assert run(tmp_path / "plain", cache=tmp_path / "prices.py/not-a-folder") == (120, 1)
    assert not list((tmp_path / "plain").rglob("*.nb[ci]"))


@pytest.mark.slow
def test_a_full_disk_and_a_damaged_cache_cost_only_time(tmp_path):
    full = run(tmp_path, prepare=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert not list(tmp_path.rglob("*.nbc"))
    assert full == run(tmp_path) == (120, 1)
    [code] = tmp_path.rglob("*.nbc")
    code.write_bytes(code.read_bytes()[:100])
    assert run(tmp_path) == (120, 1)
    assert run(tmp_path) == (120, 0)


@pytest.mark.slow
def test_numbas_debugging_settings_neither_stop_it_nor_stay_in_the_cache(tmp_path):
    assert run(tmp_path, NUMBA_DISABLE_JIT="1", NUMBA_BOUNDSCHECK="1", NUMBA_OPT="0") == (120, 1)
    assert run(tmp_path) == (120, 1)


@pytest.mark.slow
def test_it_shows_the_progress_of_another_process_and_takes_over_if_that_stalls(tmp_path):
    run(tmp_path)
    [code] = tmp_path.rglob("*.nbc")
    [progress] = tmp_path.rglob("progress")
    code.unlink()
    progress.write_text("37")
    showing = f"""
import sys, tienlen.bots.kernel.compiler as compiler, tienlen.bots.compile_progress as progress
def show(text):
    print(text, file=sys.stderr, flush=True)
    compiler.STALLED_SECONDS = 0
with progress.showing_waits(show):
    exec({PROGRAM!r})
"""
    with FileLock(progress.with_name("lock")), start(tmp_path, program=showing) as child:
        output, errors = child.communicate()
    shown = errors.splitlines()
    assert (output, shown[0][-3:], shown[-1]) == ("120\n", "37%", "None")


@pytest.mark.parametrize(
    ("command", "last_words"),
    [
        ("replay --seed 42 --level expert", b""),
        ("arena hard hard --deals 2000 --jobs 2", b"Stopped after 0 of 2,000 deals.\n"),
    ],
)
def test_ctrl_c_does_not_wait_for_the_compiler(command, last_words, tmp_path):
    with subprocess.Popen(
        [*TIENLEN, *command.split()],
        env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    ) as child:
        assert child.stderr.readline().startswith(b"Compiling")
        child.send_signal(signal.SIGINT)
        assert (child.communicate(timeout=120)[1], child.returncode) == (last_words, 130)
    assert not list(tmp_path.rglob("*.nbc"))


def test_code_that_has_not_run_for_a_month_is_deleted(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    used, stale, recent = (cache_folder(digit * 16) for digit in "abc")
    foreign = used.with_name("notes")
    foreign.mkdir()
    for folder in (used, stale, foreign):
        os.utime(folder, (0, time.time() - KEPT_SECONDS - 60))
    assert cache_folder(used.name) == used
    assert set(used.parent.iterdir()) == {used, recent, foreign}

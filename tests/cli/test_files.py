"""Lines from a pipe, and the file of `--record`."""

import io
import os
import resource
import subprocess
import threading

import pytest

from tests.cli.playing import greedy_match
from tests.support import TIENLEN
from tienlen.match import Note
from tienlen.script import limits, write_record
from tienlen.script.limits import MAX_DEALS, MAX_LINE_LENGTH, MAX_NOTES, MAX_SCRIPT_BYTES
from tienlen_cli.files import BadFile
from tienlen_cli.files.piped import piped_lines
from tienlen_cli.files.record import RecordFile

TYPED = "3♠ 4♥\r\n\r\n  bỏ\t\rdame de cœur\n\xa0\npass"


class Trickle(io.BytesIO):
    """A pipe that gives a byte at a time."""

    def read1(self):
        return self.read(1)


@pytest.mark.parametrize("pipe", [io.BytesIO, Trickle])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_piped_lines_in_any_encoding(pipe, encoding):
    lines = piped_lines(pipe(TYPED.encode(encoding)))
    assert list(lines) == ["3♠ 4♥", "bỏ", "dame de cœur", "pass"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line", ["3s", "♠3"])
def test_piped_utf16_needs_no_byte_order_mark(encoding, line):
    assert list(piped_lines(io.BytesIO(f"{line}\r\npass".encode(encoding)))) == [line, "pass"]


def test_piped_lines_from_an_old_code_page():
    assert list(piped_lines(io.BytesIO("dame\xa0de cœur".encode("cp1252")))) == ["dame\xa0de cœur"]


@pytest.mark.parametrize("end", [b"\n", b"\r"])
def test_a_piped_line_comes_without_waiting_for_more(end):
    pipe = Trickle(b"3s" + end + b"4s")
    assert next(piped_lines(pipe)) == "3s"
    assert pipe.tell() == 3


def test_a_piped_line_that_is_too_long_reads_as_no_move():
    first, second = piped_lines(io.BytesIO(b"3s" + b" " * 10**6 + b"4s\npass"))
    assert (len(first), first[-1], second) == (MAX_LINE_LENGTH + 1, "…", "pass")


def test_a_record_is_rewritten_whole_and_leaves_nothing_beside_it(tmp_path):
    path = tmp_path / "game.txt"
    with RecordFile(str(path)) as record:
        assert list(tmp_path.iterdir()) == []
        for text in ("seed Tết\n3s\n", "seed Tết\n"):
            record.write(text)
            assert path.read_bytes() == text.encode()
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("old.txt", "the file exists"),
        ("link", "the file exists"),
        (".", "folder"),
        ("", "folder"),
        ("new/", "folder"),
        ("absent/game.txt", "No such file"),
        ("old.txt/game.txt", "Not a directory"),
        ("x" * 300, "too long"),
    ],
)
def test_a_record_that_cannot_be_written_is_refused_at_once(name, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.txt").write_text("precious")
    (tmp_path / "link").symlink_to("old.txt")
    with pytest.raises(BadFile, match=words):
        RecordFile(name)
    assert (tmp_path / "old.txt").read_text() == "precious"


def test_the_script_being_read_is_safe_under_any_name(tmp_path):
    script = tmp_path / "game.txt"
    script.write_text("seed 1")
    (tmp_path / "soft").symlink_to(script)
    (tmp_path / "hard").hardlink_to(script)
    for name in ("game.txt", "soft", "hard"):
        with pytest.raises(BadFile, match="being read"):
            RecordFile(str(tmp_path / name), force=True, reading=[str(script)])


def test_an_empty_file_needs_no_force_and_keeps_its_mode_and_links(tmp_path):
    path, link = tmp_path / "made-by-mktemp", tmp_path / "link"
    path.touch(0o600)
    link.symlink_to(path)
    RecordFile(str(link)).write("seed 1\n")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("seed 1\n", 0o600)


def test_two_games_never_overwrite_each_other(tmp_path):
    path = tmp_path / "game.txt"
    first, second = RecordFile(str(path)), RecordFile(str(path))
    first.write("seed 1\n")
    with pytest.raises(BadFile, match="another program"):
        second.write("seed 2\n")
    assert path.read_text() == "seed 1\n"


def test_a_named_pipe_gets_the_last_text_and_stays_a_pipe(tmp_path):
    path, received = tmp_path / "pipe", []
    os.mkfifo(path)
    reader = threading.Thread(target=lambda: received.append(path.read_text()), daemon=True)
    reader.start()
    with RecordFile(str(path)) as record:
        record.write("first")
        record.write("last")
    reader.join(60)
    assert received == ["last"] and path.is_fifo()


def capped(limit, size, *args, **how):
    return subprocess.run(
        [*TIENLEN, "replay", *map(str, args)],
        preexec_fn=lambda: resource.setrlimit(limit, (size, size)),
        stderr=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        timeout=240,
        **how,
    )


def test_a_write_that_fails_midway_leaves_the_earlier_record(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text("earlier")
    done = capped(resource.RLIMIT_FSIZE, 100, "--seed", 1, "--record", path, "--force")
    assert (done.returncode, path.read_text()) == (1, "earlier")
    assert done.stderr.decode() == f"Error: cannot write the record to {path}: File too large\n"
    assert list(tmp_path.iterdir()) == [path]


def test_a_huge_file_is_refused_under_a_memory_cap(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(8 << 30)
    done = capped(resource.RLIMIT_AS, 1 << 30, tmp_path / "huge")
    assert done.returncode == 1 and done.stderr.endswith(b"a script has at most 32 MiB\n")


@pytest.mark.parametrize(
    ("piece", "times", "words"),
    [
        (b"3s ", MAX_SCRIPT_BYTES // 4, b":2: a line has at most"),
        (b"deal\nredeal\n", MAX_DEALS + 1, b":%d: a script has at most" % (2 * MAX_DEALS + 2)),
        (b"note a\n", MAX_NOTES + 1, b":%d: a script has at most" % (MAX_NOTES + 2)),
    ],
    ids=["line", "deals", "notes"],
)
def test_other_limits_are_refused_under_a_memory_cap(piece, times, words):
    done = capped(resource.RLIMIT_AS, 1 << 30, "-", input=b"seed 1\n" + piece * times)
    assert done.returncode == 1 and words in done.stderr and done.stderr.count(b"\n") == 1


@pytest.mark.parametrize("limit", ["MAX_DEALS", "MAX_NOTES", "MAX_SCRIPT_BYTES"])
def test_a_record_is_cut_at_the_last_deal_within_each_limit(limit, monkeypatch):
    match = greedy_match("Tết", 5)
    for entry in match.entries:
        entry.notes = [Note("name-0", "Thảo")]
    whole = write_record(match)
    assert limits.within_limits(whole) == whole
    del match.entries[3:]
    fitting = write_record(match)
    most = {"MAX_DEALS": 3, "MAX_NOTES": 6, "MAX_SCRIPT_BYTES": len(fitting.encode())}
    monkeypatch.setattr(limits, limit, most[limit])  # each deal has a name and its net as notes
    assert limits.within_limits(whole) == fitting

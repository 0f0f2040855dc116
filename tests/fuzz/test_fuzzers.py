"""The fuzzers' checks on their samples. To keep a finding as a test, add it to the samples."""

import subprocess
import sys
from contextlib import closing

import pytest

from tests.fuzz import (
    fuzz_cards,
    fuzz_http,
    fuzz_replies,
    fuzz_rules,
    fuzz_script,
    fuzz_service,
    fuzz_typed,
    fuzz_unknown,
)
from tests.support import ROOT, need_module


@pytest.mark.parametrize(
    "fuzzer", [fuzz_cards, fuzz_replies, fuzz_rules, fuzz_script, fuzz_typed, fuzz_unknown]
)
def test_parsers(fuzzer):
    for data in fuzzer.SAMPLES:
        fuzzer.check(data)


def test_requests():
    with closing(fuzz_service.checker()) as checks:
        next(checks)
        for data in fuzz_service.SAMPLES:
            checks.send(data)


@pytest.mark.slow
def test_http_requests():
    with fuzz_http.rig() as rig:
        for data in fuzz_http.SAMPLES:
            rig.check(data)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["cards", "script", "service", "http", "typed", "replies", "rules", "unknown"]
)
def test_each_fuzzer_runs(name, tmp_path, monkeypatch):
    need_module("atheris")
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    command = [sys.executable, "-m", f"tests.fuzz.fuzz_{name}", "-runs=0"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0 and "INITED cov: " in done.stderr, done.stderr

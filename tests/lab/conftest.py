import shlex
import subprocess

import pytest

from tests.support import TIENLEN


@pytest.fixture
def tienlen(tmp_path, request):
    """Runs a command in a folder that holds the test module's `BOTS` as mine.py."""
    (tmp_path / "mine.py").write_text(request.module.BOTS)

    def run(line, status=0, **options):
        command = [*TIENLEN, *shlex.split(line)]
        done = subprocess.run(
            command, cwd=tmp_path, capture_output=True, text=True, timeout=600, **options
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run

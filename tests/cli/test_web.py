"""`tienlen web`, and what `tienlen host` offers to browsers."""

import json
import os
import re
import shlex
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest
import segno
from click.testing import CliRunner

from tests.cli.playing import running
from tests.cli.terminal import ESCAPE, terminal
from tests.service.http_api import post
from tests.service.servers import PATIENCE, wait_until
from tests.support import TIENLEN, spare_port
from tienlen_cli.commands.host import host
from tienlen_cli.commands.web import web
from tienlen_cli.render.qr import qr_code
from tienlen_service.invitations import qr_rows

HOST = ["--host", "127.0.0.1", "--port", "0", "--humans", "1", "--seed", "42"]
LINK = re.compile(r"http://127\.0\.0\.1:(\d+)/\?table=(\w{20})")


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def squares(lines):
    """What a camera sees of a drawn code, inside its margin: 1 for a dark square."""
    rows = []
    for line in lines:
        rows.append([int(block not in "█▀") for block in line])
        rows.append([int(block not in "█▄") for block in line])
    size = len(rows[0])
    assert not any(rows[0] + rows[1] + rows[size - 2] + rows[size - 1])
    assert not any(square for row in rows[:size] for square in row[:2] + row[-2:])
    return [row[2:-2] for row in rows[2 : size - 2]]


def test_host_prints_a_link_and_its_qr_code(monkeypatch, taken):
    monkeypatch.setattr("tienlen_cli.commands.host._USUAL_HTTP_PORT", taken)  # it takes another
    monkeypatch.setattr("tienlen_cli.render.terminal._locale_is_utf8", lambda: True)
    result = CliRunner().invoke(host, HOST, input="")
    link = LINK.search(result.stdout)
    assert result.exit_code == 0 and int(link[1]) != taken
    drawn = [line for line in result.stdout.splitlines() if re.fullmatch("[█▀][█▀▄ ]+", line)]
    assert squares(drawn) == [list(row) for row in segno.make_qr(link[0]).matrix]


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_whole_invitation_fits_a_screen_of_80_by_24(language):
    with terminal("host", *HOST[:4], "--http-port", 0, "--lang", language, rows=24) as game:
        game.wait(lambda: "▀" * 33 in game.text and game.lines[-2] == ">")
        drawn = [line[:33] for line in game.lines if line.startswith(("█", "▀"))]
        assert squares(drawn) == list(map(list, segno.make_qr(LINK.search(game.text)[0]).matrix))
        assert "tienlen play --server" in game.text and "machine" in game.text
        game.send(ESCAPE)
        game.wait("── Table")


@pytest.mark.slow
def test_the_line_that_reopens_a_table_keeps_its_addresses():
    with terminal("host", *HOST, "--http-port", 0, columns=120, rows=50) as game:
        game.wait("You open")
        link, join = LINK.search(game.text)[0], game.lines[game.find("tienlen play")[0]]
        game.enter("quit")
        assert game.finish() == 0
        reopen = shlex.split(game.lines[game.find("tienlen host")[0]])[1:]
    assert "--host 127.0.0.1" in " ".join(reopen)
    with running(*reopen, "--json") as again:
        table = again.event("table")
        assert (table["link"], table["join"]) == (link, join)


@pytest.mark.slow
def test_someone_who_is_removed_is_told_so_and_their_server_goes_on():
    flags = [*HOST[:4], "--http-port", 0, "--seed", 42, "--name", "An", "--clock", 600]
    with terminal("host", *flags) as owner:
        owner.wait("Waiting for 1 more player")
        join = shlex.split(owner.lines[owner.find("tienlen play")[0]])[1:]
        with terminal(*join, "--name", "Zoé") as friend:
            owner.wait("You open")
            owner.enter("host Zoé")
            owner.wait("Zoé is now the host")
            friend.enter("remove An")
            owner.wait("The host has removed you.\nYour friends are still playing")
            friend.enter("say still here")
            friend.wait("You say: still here")
            friend.enter("quit")
            assert (friend.finish(), owner.finish()) == (0, 0)
            assert "Error" not in owner.text


def test_a_code_that_would_be_folded_is_not_drawn():
    rows = qr_rows("http://192.168.1.20:13053/?table=" + "a" * 20)
    assert qr_code(rows, len(rows) + 4) and not qr_code(rows, len(rows) + 3)


def test_host_goes_on_without_the_page_and_its_json_stays_clean(taken):
    result = CliRunner().invoke(host, [*HOST, "--json", "--http-port", taken], input="")
    events = {event["type"]: event for event in map(json.loads, result.stdout.splitlines())}
    assert result.exit_code == 0 and "turn" in events and "link" not in events["table"]
    assert f"Browsers cannot join: cannot serve HTTP on 127.0.0.1:{taken}" in result.stderr


@pytest.mark.slow
def test_a_browser_takes_a_seat_through_the_link_of_host():
    with running("host", *HOST[:4], "--http-port", 0, "--seed", 42, "--json") as game:
        port, table_id = LINK.fullmatch(game.event("table")["link"]).groups()
        joined = post(int(port), "JoinTable", {"tableId": table_id, "name": "Zoé"})
        assert json.loads(joined.data)["view"]["seat"] == 1
        assert "3s" in game.event("turn")["hand"]


@contextmanager
def web_process(*flags, **variables):
    """Yields the page's port."""
    command, env = [*TIENLEN, "web", *map(str, flags)], os.environ | variables
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as process:
        try:
            assert process.stdout.readline().startswith("listening on 127.0.0.1:")
            yield int(process.stdout.readline().removeprefix("web on http://127.0.0.1:"))
            process.terminate()
            assert (process.stdout.read(), process.wait(PATIENCE)) == ("", 0)
        finally:
            process.kill()


@pytest.mark.slow
def test_web_opens_a_browser_and_has_the_game_again_tomorrow(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser.py"
    browser.write_text(
        f"import pathlib, sys; pathlib.Path({str(opened)!r}).write_text(sys.argv[1])"
    )
    variables, port = {"BROWSER": f"{sys.executable} {browser} %s"}, spare_port()
    with web_process("--http-port", port, "--no-browser", **variables):
        table = json.loads(post(port, "CreateTable", {"start": {"seed": "42"}}).data)
    assert not opened.exists()
    with web_process("--http-port", port, **variables):
        wait_until(lambda: opened.exists() and opened.read_text() == f"http://127.0.0.1:{port}")
        asked, token = {"tableId": table["view"]["tableId"]}, f"Bearer {table['token']}"
        again = json.loads(post(port, "GetView", asked, authorization=token).data)
    assert again["view"]["deal"] == table["view"]["deal"]


def test_web_says_when_its_port_is_taken(taken):
    result = CliRunner().invoke(web, ["--no-browser", "--http-port", taken])
    assert result.exit_code == 1 and f"127.0.0.1:{taken}" in result.stderr

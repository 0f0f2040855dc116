"""Caddy and nginx with the shipped settings, in front of a real server. All on loopback."""

import json
import os
import re
import ssl
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple

import grpc
import pytest

from tests.deploy.shipped import DEPLOY, DOMAIN, Browser, run, shipped_settings
from tests.service.http_api import PATH
from tests.service.players import OPTIONS, Api
from tests.service.servers import PATIENCE, ServerProcess, wait_until
from tests.support import ROOT, TIENLEN, need, spare_port
from tienlen import Deal, make_bot
from tienlen.v1.game_service_pb2_grpc import GameServiceStub

pytestmark = pytest.mark.slow

# Caddy then signs its own certificate, and touches neither the system's trust store nor port 80.
CADDY_OFFLINE = """admin off
local_certs
skip_install_trust
auto_https disable_redirects
default_bind 127.0.0.1
https_port {port}
"""
NGINX_AROUND = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log proxy.log;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    server {{
        listen 127.0.0.1:{port} ssl http2;
        ssl_certificate cert.pem; ssl_certificate_key key.pem;
        {lines}
    }}
}}
"""


def caddy(folder, port, settings):
    text = (DEPLOY / "Caddyfile").read_text().replace("admin off", CADDY_OFFLINE.format(port=port))
    (folder / "Caddyfile").write_text(text)
    config = run(need("caddy"), "adapt", cwd=folder, env=os.environ | settings)
    apps = json.loads(config)["apps"]
    policies = apps["tls"]["automation"]["policies"]
    assert [policy["issuers"] for policy in policies] == [[{"module": "internal"}]]
    assert [one["listen"] for one in apps["http"]["servers"].values()] == [[f"127.0.0.1:{port}"]]
    (folder / "caddy.json").write_text(config)
    authority = folder / "caddy/pki/authorities/local/root.crt"
    return ["caddy", "run", "--config", "caddy.json"], authority


def nginx(folder, port, settings):
    manual = (ROOT / "docs" / "deploying.md").read_text("utf-8")
    [lines] = re.findall("```nginx\n(.*?)```", manual, re.S)
    lines = lines.replace(":8080;", f":{settings['TIENLEN_HTTP_PORT']};")
    lines = lines.replace("/var/log/nginx/error.log", "proxy.log")
    (folder / "nginx.conf").write_text(NGINX_AROUND.format(port=port, lines=lines))
    request = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={DOMAIN} -keyout key.pem -out cert.pem"
    names = f"subjectAltName=DNS:{DOMAIN},DNS:localhost"
    run(need("openssl"), *request.split(), "-addext", names, cwd=folder)
    return [need("nginx"), "-p", folder, "-e", "stderr", "-c", "nginx.conf"], folder / "cert.pem"


def greedy_moves():
    """What seat 0 types in seed 42's first deal."""
    deal, bot, lines = Deal.from_seed(42), make_bot("greedy"), []
    while not deal.is_over:
        move = bot.choose(deal.view(deal.turn))
        lines += [f"{move}\n"] * (deal.turn == 0)
        deal.apply(move)
    return "".join(lines)


class Proxy(NamedTuple):
    port: int
    authority: object
    settings: dict
    log: object

    def browser(self, address="127.0.0.2"):
        return Browser(self.port, ssl.create_default_context(cafile=self.authority), address)

    def status(self, path):
        with suppress(OSError), self.browser().open(path) as response:
            return response.status

    @contextmanager
    def server(self, db, **changes):
        env = os.environ | self.settings | changes
        with ServerProcess(db, env=env, port=int(self.settings["TIENLEN_PORT"])) as server:
            yield server

    def grpc_client(self):
        """A gRPC client that goes through the proxy."""
        api = Api(f"127.0.0.1:{self.port}")
        api.channel.close()
        trust = grpc.ssl_channel_credentials(self.authority.read_bytes())
        options = [*OPTIONS, ("grpc.ssl_target_name_override", DOMAIN)]
        api.channel = grpc.secure_channel(api.address, trust, options)
        api.stub = GameServiceStub(api.channel)
        return api


@pytest.fixture(scope="module", params=[caddy, nginx])
def proxy(request, tmp_path_factory):
    folder, port, settings = tmp_path_factory.mktemp("proxy"), spare_port(), shipped_settings()
    settings["TIENLEN_ALLOW_HOST"] += ", localhost"  # a name that a terminal can look up
    command, authority = request.param(folder, port, settings)
    env = {"PATH": os.environ["PATH"], "XDG_DATA_HOME": folder, "XDG_CONFIG_HOME": folder}
    with ExitStack() as stack:
        log = stack.enter_context(open(folder / "proxy.log", "a"))
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log)
        stack.callback(process.wait, PATIENCE)
        stack.callback(process.terminate)
        proxy = Proxy(port, authority, settings, folder / "proxy.log")
        wait_until(lambda: proxy.status("/healthz") == 502, "the proxy")
        yield proxy


def test_a_member_plays_a_deal_and_a_stranger_cannot(proxy, tmp_path):
    db = tmp_path / "service.db"
    with proxy.server(db) as server:
        assert proxy.status("/") == proxy.status("/healthz") == 200
        assert proxy.browser().post("CreateTable").status in (401, 403)
        link = run(*TIENLEN, "db", "invite", "--url", f"https://{DOMAIN}", "--db", db)
        member = proxy.browser()
        cookie = member.join_club(link.splitlines()[-1]).lower()
        assert "; secure" in cookie and "; httponly" in cookie
        member.play_a_deal()
        assert '"warning"' not in server.log_text() and '"error"' not in server.log_text()


def test_a_terminal_plays_a_deal(proxy, tmp_path):
    with proxy.server(tmp_path / "db", TIENLEN_MEMBERS_ONLY="false"):
        flags = ["--server", f"https://localhost:{proxy.port}", "--tls-ca", proxy.authority]
        flags += ["--seed", "42", "--level", "greedy", "--deals", "1", "--json"]
        assert '"deal_end"' in run(*TIENLEN, "play", *flags, input=greedy_moves())


@pytest.mark.parametrize("proxy", [caddy], indirect=True)
def test_caddy_passes_grpc_and_grpc_web_each_to_its_port(proxy, tmp_path):
    with proxy.server(tmp_path / "db", TIENLEN_MEMBERS_ONLY="false"), proxy.grpc_client() as api:
        me = api.create(seed="42", level="greedy")
        stream = me.watch()
        assert next(stream).view == me.view
        assert me.play("3s").events == next(stream).events
        stream.cancel()
        me.finish_deal()
        kind = "application/grpc-web+proto"
        with proxy.browser().open(PATH + "GetRules", bytes(5), content_type=kind) as response:
            assert b"grpc-status: 0" in response.read()


def test_each_client_is_charged_at_its_own_address_whatever_it_claims(proxy, tmp_path):
    with proxy.server(tmp_path / "db", TIENLEN_MEMBERS_ONLY="false", TIENLEN_MAX_RATE="0.001"):

        def status(address, **headers):  # each address has room for one call
            return proxy.browser(address).post("ReplayScript", **headers).status

        assert status("127.0.0.2", x_forwarded_for="127.0.0.3") == 200
        assert status("127.0.0.2") == status("127.0.0.2", x_forwarded_for="192.0.2.1") == 429
        assert status("127.0.0.3") == 200


def test_the_proxys_log_holds_no_secret_even_of_a_failed_request(proxy):
    with proxy.browser().open("/?table=hush", tienlen_token="hush") as response:
        assert response.status == 502
    assert proxy.status("/healthz") == 502  # by now, the first has been logged
    assert "hush" not in proxy.log.read_text()

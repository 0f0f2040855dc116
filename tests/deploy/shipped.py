"""The files of service/deploy, and a client that plays through what they set up."""

import http.client
import json
import subprocess
from contextlib import closing

from tests.service.http_api import PATH, envelope
from tests.service.servers import PATIENCE
from tests.support import ROOT, spare_port

DEPLOY = ROOT / "service" / "deploy"
DOMAIN = "cards.localhost"  # no certificate authority serves such a name
STREAM = "application/connect+json"


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=1200, **options)
    assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"
    return done.stdout


def variables_in(path):
    lines = path.read_text().splitlines()
    return dict(line.split("=", 1) for line in lines if line and not line.startswith("#"))


def shipped_settings():
    """What a new install has, but on free ports."""
    settings = variables_in(DEPLOY / "defaults.env") | variables_in(DEPLOY / "settings.env")
    ports = {"TIENLEN_PORT": str(spare_port()), "TIENLEN_HTTP_PORT": str(spare_port())}
    return settings | ports | {"TIENLEN_ALLOW_HOST": DOMAIN}


class Browser:
    """Calls as the page does, with its profile in a cookie, from an address on loopback."""

    def __init__(self, port, tls=None, address="127.0.0.1"):
        self._port, self._tls, self._address = int(port), tls, address
        origin = f"{'https' if tls else 'http'}://{DOMAIN}"
        self.headers = {"host": DOMAIN, "origin": origin}

    def open(self, path, body=None, **headers):
        connection = http.client.HTTPConnection(
            "127.0.0.1", self._port, PATIENCE, (self._address, 0)
        )
        with closing(connection):
            connection.connect()
            if self._tls:
                connection.sock = self._tls.wrap_socket(connection.sock, server_hostname=DOMAIN)
            headers = {name.replace("_", "-"): value for name, value in headers.items()}
            headers |= self.headers | {"connection": "close"}  # the response then owns the socket
            connection.request("GET" if body is None else "POST", path, body, headers)
            return connection.getresponse()

    def post(self, method, fields=None, **headers):
        body = json.dumps(fields or {})
        with self.open(PATH + method, body, content_type="application/json", **headers) as response:
            response.data = response.read()
        return response

    def call(self, method, **fields):
        response = self.post(method, fields)
        assert response.status == 200, response.data
        return json.loads(response.data)

    def join_club(self, link):
        """Returns the cookie as it was set."""
        assert link.startswith(f"https://{DOMAIN}/#invite=")
        self.headers["tienlen-profile"] = "cookie"
        response = self.post("CreateProfile", {"invitation": link.partition("=")[2]})
        assert response.status == 200, response.data
        self.headers["cookie"] = response.headers["set-cookie"].partition(";")[0]
        return response.headers["set-cookie"]

    def play_a_deal(self, level="greedy"):
        """Learns each position from the stream, so a proxy that held it back would stop play."""
        table = self.call("CreateTable", level=level, start={"seed": "42"})
        self.headers["tienlen-token"], table_id = table["token"], table["view"]["tableId"]
        request = envelope(json.dumps({"tableId": table_id}).encode())
        played = None
        with self.open(PATH + "WatchEvents", request, content_type=STREAM) as stream:
            while True:
                view = json.loads(stream.read(int.from_bytes(stream.read(5)[1:])))["view"]
                if view["phase"] == "PHASE_DEAL_OVER":
                    assert sorted(view["deal"]["places"]) == [1, 2, 3, 4]
                    return table_id
                if (moves := view["deal"].get("legalMoves")) and view["turnId"] != played:
                    played = view["turnId"]
                    self.call("Play", tableId=table_id, turnId=played, move=moves[0])

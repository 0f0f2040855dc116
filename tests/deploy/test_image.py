"""Builds the image and plays in it. Buildah needs no engine, and mmdebstrap no registry."""

import json
import os
import shutil
import signal
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.deploy.shipped import DEPLOY, DOMAIN, Browser, run, shipped_settings
from tests.service.servers import EXPERT_PATIENCE, PATIENCE, wait_until
from tests.support import ROOT, absent, need

pytestmark = pytest.mark.slow


class Image:
    """Runs commands as an engine would: as the image's user, with its volume and the settings."""

    def __init__(self, folder):
        self._folder, self.volume, self.settings = folder, folder / "volume", shipped_settings()
        self._buildah = [need("buildah"), "--storage-driver=vfs"]
        self._buildah += [f"--root={folder / 'store'}", f"--runroot={folder / 'run'}"]

    def build(self):
        self._make_base()
        # pip then trusts what this machine trusts, as it must behind a company's proxy.
        trusted = os.path.realpath(ssl.get_default_verify_paths().cafile)
        self.buildah(
            *("bud", "--isolation=chroot", "--format=docker", "--pull-never", "--tag=tienlen"),
            *("--build-arg=BASE=base", f"--volume={trusted}:/etc/ssl/certs/ca-certificates.crt:ro"),
            *("--file", DEPLOY / "Dockerfile", ROOT),
        )
        self.config = json.loads(self.buildah("inspect", "tienlen"))["Docker"]["config"]
        self._container = self.buildah("from", "--pull-never", "tienlen")
        # A new volume starts as a copy of the image's folder, with its owner.
        [self._mount_point] = self.config["Volumes"]
        run("cp", "-a", self.buildah("mount", self._container) + self._mount_point, self.volume)
        # Buildah would otherwise mount a volume of its own over this one.
        self.buildah("config", f"--volume={self._mount_point}-", self._container)

    def _make_base(self):
        archive = self._folder / "base.tar"
        packages = "--include=python3-venv,ca-certificates,passwd,libstdc++6"
        run(need("mmdebstrap"), "--variant=essential", packages, "bookworm", archive)
        base = self.buildah("from", "scratch")
        self.buildah("add", base, archive, "/")
        self.buildah("config", "--env=PATH=/usr/sbin:/usr/bin:/sbin:/bin", base)
        self.buildah("commit", "--rm", base, "base")

    def buildah(self, *words):
        return run(*self._buildah, *words).strip()

    def command(self, *words):
        options = [f"--env={name}={value}" for name, value in self.settings.items()]
        options += ["--isolation=chroot", f"--volume={self.volume}:{self._mount_point}"]
        return [*self._buildah, "run", *options, self._container, "--", *words]

    def tienlen(self, *words):
        return run(*self.command(*self.config["Entrypoint"], *words))

    def is_healthy(self):
        _, *check = self.config["Healthcheck"]["Test"]
        return subprocess.run(self.command(*check), capture_output=True).returncode == 0

    @contextmanager
    def serving(self):
        """Yields the server's process id."""
        command = self.command(*self.config["Entrypoint"], *self.config["Cmd"])
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as buildah:
            assert buildah.stdout.readline().startswith("listening on 127.0.0.1:")
            server = buildah.pid
            while b"python" not in Path(f"/proc/{server}/cmdline").read_bytes().split(b"\0")[0]:
                tasks = Path(f"/proc/{server}/task").glob("*/children")
                [server] = [int(one) for path in tasks for one in path.read_text().split()]
            try:
                yield server
            finally:
                os.kill(server, signal.SIGTERM)
            assert buildah.wait(PATIENCE) == 0


@pytest.fixture
def image(tmp_path):
    if os.geteuid():
        absent("root")
    try:
        image = Image(tmp_path)
        image.build()
        yield image
    finally:
        shutil.rmtree(tmp_path)  # over a gigabyte


def test_the_image_serves_a_deal_and_keeps_everything_in_its_volume(image):
    member = Browser(image.settings["TIENLEN_HTTP_PORT"])
    assert not image.is_healthy()
    with image.serving() as server:
        assert Path(f"/proc/{server}").stat().st_uid == image.volume.stat().st_uid != 0
        assert image.is_healthy()
        link = image.tienlen("db", "invite", "--url", f"https://{DOMAIN}").splitlines()[-1]
        member.join_club(link)
        wait_until(lambda: list(image.volume.glob("cache/**/ready")), "the kernel", EXPERT_PATIENCE)
        table_id = member.play_a_deal("expert")
        assert len(list(image.volume.glob("backups/service-*.db"))) == 1
    checked = image.tienlen("db", "check").splitlines()
    assert checked == ["Checked 1 profile. Damaged: 0.", "Checked 1 table. Damaged: 0."]
    with image.serving():
        assert member.call("GetView", tableId=table_id)["view"]["phase"] == "PHASE_DEAL_OVER"

"""`make test-source`: `make install` from a clone of HEAD, on a Debian with only git and make."""

import os
import subprocess
from pathlib import Path

from support.guide import SINH_CUSTOM, as_an_ordinary_user, commands_under
from support.machine_image import installed_image, this_release
from support.paths import ROOT
from support.services import assert_services_run


def lend_name_servers_and_trust(machine):
    """apt and npm then reach their registries as they do from this machine."""
    files = {name: Path("/etc", name).read_text() for name in ("resolv.conf", "hosts")}
    if authorities := os.environ.get("NODE_EXTRA_CA_CERTS"):
        files["npm-authorities.pem"] = Path(authorities).read_text()
        machine.put("/home/operator", {".npmrc": "cafile=/etc/npm-authorities.pem\n"})
    machine.put("/etc", files)


def test_both_prefixes_grade_with_the_checkout_deleted(site, tmp_path):
    machine = site.start(installed_image(this_release(), ["git", "make"]))
    subprocess.run(["git", "bundle", "create", tmp_path / "source", "HEAD"], cwd=ROOT, check=True)
    machine.put("/home/operator", SINH_CUSTOM | {"source": tmp_path / "source"})
    lend_name_servers_and_trust(machine)

    machine.run("git clone -q source clone && make -C clone install PREFIX=~/.local", online=True)
    install, serve = commands_under("From source").split("\n", 1)
    machine.run(f"cd clone\n{install}")
    machine.run("sudo rm -r clone source")

    assert "accepted" in machine.run(as_an_ordinary_user("~/.local"))
    assert "accepted" in machine.run(serve)
    assert_services_run(machine)

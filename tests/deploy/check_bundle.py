"""`make test-bundle`: the bundle on an older Debian that has no network, compiler or Python."""

from support.guide import commands_under
from support.machine import Machine
from support.paths import BUILD, PROBLEMS

BUNDLE = "npupool-x86_64.tar.gz"
FILES = {BUNDLE: BUILD / "packages" / BUNDLE, "SinhCustom": PROBLEMS / "sinh/solution"}


def test_an_ordinary_user_grades(tmp_path):
    guide = commands_under("As an ordinary user")
    Machine("bullseye").enter(tmp_path, "bundle-user.sh", FILES | {"guide.sh": guide})


def test_services_grade(tmp_path):
    # The guide's reader has aarch64 and sudo. The machine has neither.
    guide = commands_under("From a bundle").replace("aarch64", "x86_64").replace("sudo ", "")
    Machine("bullseye").boot(tmp_path, "bundle-services.sh", FILES | {"guide.sh": guide})

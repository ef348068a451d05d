"""`make test-bundle`: the bundle on an older Debian that has no network, compiler or Python."""

from support.guide import commands_under
from support.machine import Machine
from support.paths import BUILD, PROBLEMS

BUNDLE = "npupool-x86_64.tar.gz"


def test_the_guide_leads_from_a_bare_host_to_a_pool(tmp_path):
    # The guide's reader has aarch64 and sudo. The machine's script has neither.
    guide = commands_under("From a bundle").replace("aarch64", "x86_64").replace("sudo ", "")
    files = {
        BUNDLE: BUILD / "packages" / BUNDLE,
        "guide.sh": guide,
        "SinhCustom": PROBLEMS / "sinh/solution",
    }
    Machine("bullseye").run(tmp_path, "bundle.sh", files)

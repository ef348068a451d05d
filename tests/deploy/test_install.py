"""`make install`, and what it leaves in a prefix."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from support.guide import as_an_ordinary_user
from support.paths import BUILD, PROBLEMS, ROOT
from support.pool import DEADLINE_S
from support.sandbox import NOBODY

PROGRAMS = ["npuctl", "npud", "npu-worker", "npupool-setup"]
ORDINARY_USER = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def make(*arguments):
    run("make", f"BUILD={os.path.relpath(BUILD, ROOT)}", *arguments, cwd=ROOT, umask=0o077)


@pytest.fixture(scope="module")
def home():
    with tempfile.TemporaryDirectory(prefix="npupool-test-") as name:
        shutil.copytree(PROBLEMS / "sinh/solution", Path(name, "SinhCustom"))
        if ORDINARY_USER:
            os.chown(name, NOBODY, NOBODY)
        yield Path(name)


@pytest.fixture(scope="module")
def prefix(home):
    make("install", f"PREFIX={home}/.local")
    return home / ".local"


def test_an_ordinary_user_follows_the_guide_with_no_checkout(home, prefix):
    # The guide's port is free in a network namespace.
    hidden = [word for folder in (ROOT, BUILD) for word in ("--tmpfs", folder)]
    done = run(
        "bwrap", "--dev-bind", "/", "/", *hidden, "--unshare-net", "--chdir", home,
        "timeout", str(DEADLINE_S), "bash", "-c", as_an_ordinary_user(prefix),
        env={"HOME": home, "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8"},
        **ORDINARY_USER,
    )
    assert "accepted" in done.stdout


def test_the_compiler_takes_the_precompiled_headers(prefix, tmp_path):
    (tmp_path / "empty.cpp").touch()
    done = run(
        "g++", "-std=gnu++17", "-fPIC", "-fvisibility=hidden", "-fno-strict-aliasing", "-g1", "-H",
        "-isystem", prefix / "lib/npupool/ascend-toolkit/latest/include", "-fsyntax-only",
        "-include", "npupool/host_prelude.h", "-include", "/dev/null", "-save-temps",
        "empty.cpp", cwd=tmp_path,
    )
    assert "host_prelude.h.gch/host" in (tmp_path / "a-empty.ii").read_text(), done.stderr


def test_kernels_have_precompiled_headers_for_each_core(prefix):
    folder = "lib/npupool/ascend-toolkit/latest/include/npupool/kernels.gch"
    cores = {path.name.split("-")[0] for path in (prefix / folder).iterdir()}
    assert cores == {"1001", "2002", "2201", "3002", "3510"}


def test_a_staged_install_holds_no_path_and_can_be_removed(tmp_path):
    make("install", f"DESTDIR={tmp_path}", "PREFIX=/opt/npupool")
    links = [path for path in tmp_path.rglob("*") if path.is_symlink()]
    assert links and all(link.resolve(strict=True).is_relative_to(tmp_path) for link in links)
    assert not list(tmp_path.rglob("*.gch"))
    make("uninstall", f"DESTDIR={tmp_path}", "PREFIX=/opt/npupool")
    assert [path for path in tmp_path.rglob("*") if not path.is_dir()] == []


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_manual_page_has_every_option(prefix, program):
    page = run("man", "--warnings", "-l", prefix / f"share/man/man1/{program}.1")
    assert page.stderr == ""
    command = ["submit"] if program == "npuctl" else []
    options = re.findall(r"--[a-z-]+", run(prefix / "bin" / program, *command, "--help").stdout)
    assert options and all(option in page.stdout for option in options)


@pytest.mark.parametrize(
    "line, expected",
    [
        ("npuctl su", "submit"),
        ("npuctl admin user l", "link list"),
        ("npuctl submit folder --pra", "--practice"),
        ("npuctl submit ", ""),
        ("npud --li", "--listen"),
        ("npu-worker doc", "doctor"),
        ("npupool-setup w", "worker"),
    ],
)
def test_completion(prefix, line, expected):
    script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _npupool "$1" "${COMP_WORDS[-1]}"; echo "${COMPREPLY[*]}" """
    completion = prefix / "share/bash-completion/completions" / line.split()[0]
    done = run("bash", "-c", script, completion, *line.split(" "),
               env={"PATH": f"{prefix}/bin:/usr/bin:/bin", "LANG": "zh_CN.UTF-8"})
    assert done.stdout.strip() == expected


@pytest.mark.parametrize("unit, most_tenths", [("npud", 20), ("npu-worker@cpu", 40)])
def test_systemd_finds_the_units_sound_and_confined(prefix, tmp_path, unit, most_tenths):
    template = prefix / "share/npupool/systemd" / f"{unit.removesuffix('cpu')}.service"
    path = tmp_path / f"{unit}.service"
    path.write_text(template.read_text().replace("=/usr/bin/npu", f"={prefix}/bin/npu"))
    assert path.name not in run("systemd-analyze", "verify", "--man=no", path).stderr
    run("systemd-analyze", "security", "--offline=yes", f"--threshold={most_tenths}", path)

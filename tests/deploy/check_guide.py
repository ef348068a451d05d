"""`make test-guide`: the operator's guide from its first command to its last, on two machines."""

import json
import re
import subprocess

from support.guide import SINH_CUSTOM, commands_under, examples_under
from support.pool import wait_until
from support.services import assert_grades, assert_services_run, bundle_commands, start_old_host
from support.services import unit_property

SETTINGS = "/etc/npupool/npud.conf"
# The guide's examples name the pool without a port, as it is behind a proxy.
EXAMPLE_URL, URL = "https://npu.example.edu", "https://npu.example.edu:8443"


def change_settings(server, example):
    """Takes the # from the settings that the example names, and gives them its values."""
    text = server.run(f"cat {SETTINGS}")
    for key, value in re.findall(r"^(\w+) = (.*)", example, re.MULTILINE):
        text, count = re.subn(rf"^#?{key} = .*", f"{key} = {value}", text, flags=re.MULTILINE)
        assert count == 1, key
    server.put("/", {SETTINGS[1:]: text + "\n"})


def add_slots(server):
    (override,) = examples_under("Run more jobs at once", "workers", "ini")
    server.put("/etc/systemd/system/npu-worker@cpu.service.d", {"override.conf": override})
    server.run("sudo systemctl daemon-reload && sudo systemctl restart npu-worker@cpu")
    assert "--slots" in server.run("systemctl status --full npu-worker@cpu")
    assert_grades(server)


def mend_a_bad_setting(server):
    change_settings(server, "cpu_rate = much")
    assert "line " in server.attempt(commands_under("Apply a change", "configure")).stdout
    assert server.attempt("sudo systemctl restart npud").returncode != 0
    assert unit_property(server, "npud", "ActiveState") == "failed"
    change_settings(server, "cpu_rate = 0.2")
    change_settings(server, examples_under("Delete old files automatically", "storage", "ini")[0])
    assert "upload_days = 90" in server.run(commands_under("Apply a change", "configure"))


def turn_on_tls(server, folder):
    command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=pool"]
    command += ["-addext", "subjectAltName=DNS:npu.example.edu"]
    subprocess.run([*command, "-keyout", "key.pem", "-out", "ca.pem"], cwd=folder, check=True)
    server.put("/home/operator", {name: folder / name for name in ("key.pem", "ca.pem")})
    server.put("/home/operator", {"certificate.pem": folder / "ca.pem"})
    change_settings(server, examples_under("TLS", "network", "ini")[0])
    server.run(commands_under("TLS", "network"))
    server.run(f"sudo cat /var/lib/npupool/admin.token | npuctl login {URL} --ca-file ca.pem")
    assert_grades(server)


def add_accounts(server, authority):
    script, logins = commands_under("Manage accounts", "accounts").split("\n\n")
    link, invite = re.findall(rf"'{URL}/\S+#\S+'", server.run(script))
    by_link, by_invite, by_password = logins.replace(EXAMPLE_URL, URL).splitlines()
    with_authority = examples_under("TLS", "network")[1].splitlines()[0]
    server.put("/home/learner", SINH_CUSTOM | {"ca.pem": authority})
    typing = "export NPUCTL_CA_FILE=ca.pem\necho 'a long password' | "
    for login in (re.sub("'.*'", link, by_link), re.sub("'.*'", invite, by_invite), by_password):
        server.run(typing + login, user="learner")
    server.run(f"echo 'a long password' | {with_authority}", user="learner")
    assert_grades(server, user="learner")


def add_a_machine(site, server, authority):
    other = start_old_host(site)
    token = server.run("sudo cat /var/lib/npupool/worker.token")
    other.put("/home/operator", {"worker.token": token, "ca.pem": authority})
    other.run(bundle_commands().splitlines()[0])
    join = commands_under("Add a machine", "workers").strip().replace(EXAMPLE_URL, URL)
    other.run(join.replace("npupool-setup", "/opt/npupool/bin/npupool-setup") + " --ca-file ca.pem")
    server.run("sudo systemctl stop npupool-workers.target")
    wait_until(lambda: unit_property(server, "npu-worker@cpu", "ActiveState") == "inactive")
    assert_grades(server)
    assert "job_done" in other.run("sudo journalctl -u npud -u 'npu-worker@*'")
    return other


def count_jobs(server):
    return len(json.loads(server.run("npuctl jobs --json"))["items"])


def back_up_and_restore(server):
    server.run(commands_under("Make a backup", "backups"))
    backed_up = count_jobs(server)
    assert_grades(server)
    server.run(commands_under("Restore a backup", "backups"))
    assert count_jobs(server) == backed_up
    assert_grades(server)
    server.run(commands_under("Check for damage", "backups"))


def remove(machine):
    machine.run(commands_under("Remove it", "upgrading"))
    assert machine.run("systemctl list-units --no-legend --state=active,failed 'npu*'") == ""
    assert machine.run("find /usr/local/bin /etc/systemd/system -type l -name 'npu*'") == ""


def upgrade(server):
    jobs = count_jobs(server)
    remove(server)
    server.run("\n".join(bundle_commands().splitlines()[:2]))
    assert count_jobs(server) == jobs
    assert_grades(server)


def test_the_guide(site, tmp_path):
    server = start_old_host(site)
    assert "accepted" in server.run(bundle_commands())
    assert_services_run(server)
    add_slots(server)
    mend_a_bad_setting(server)
    turn_on_tls(server, tmp_path)
    add_accounts(server, tmp_path / "ca.pem")
    other = add_a_machine(site, server, tmp_path / "ca.pem")
    back_up_and_restore(server)
    remove(other)
    upgrade(server)

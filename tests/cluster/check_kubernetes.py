"""`make test-kubernetes`: the manifests against a real API server on loopback. No pod runs."""

import json
import os
import secrets
import shutil
import subprocess

import pytest

from support.paths import ROOT
from support.pool import Pool, wait_until
from support.ports import free_ports

MANIFESTS = ROOT / "deploy/kubernetes"


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        self.token = secrets.token_hex(16)
        self.port, *self.etcd_ports = free_ports(3)
        self.daemons = []

    def start(self):
        client, peer = (f"http://127.0.0.1:{port}" for port in self.etcd_ports)
        self.start_daemon(
            "etcd", f"--listen-client-urls={client}", f"--advertise-client-urls={client}",
            f"--listen-peer-urls={peer}", f"--initial-advertise-peer-urls={peer}",
            f"--initial-cluster=default={peer}",
        )
        (self.folder / "tokens.csv").write_text(f"{self.token},admin,admin,system:masters\n")
        subprocess.run(["openssl", "genrsa", "-out", self.folder / "accounts.key"], check=True)
        self.start_daemon(
            "kube-apiserver", f"--etcd-servers={client}", f"--secure-port={self.port}",
            "--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--cert-dir=.",
            "--endpoint-reconciler-type=none", "--token-auth-file=tokens.csv",
            "--service-account-key-file=accounts.key", "--service-account-issuer=test",
            "--service-account-signing-key-file=accounts.key",
            # No controller runs, so no namespace gets its default account.
            "--disable-admission-plugins=ServiceAccount",
        )
        wait_until(lambda: self.kubectl("get", "--raw=/readyz").returncode == 0)

    def start_daemon(self, name, *arguments):
        with (self.folder / f"{name}.log").open("w") as log:
            self.daemons.append(subprocess.Popen([name, *arguments], cwd=self.folder, stderr=log))

    def kubectl(self, *arguments, document=None):
        command = ["kubectl", f"--server=https://127.0.0.1:{self.port}", f"--token={self.token}"]
        command += ["--certificate-authority=apiserver.crt", "--warnings-as-errors", *arguments]
        return subprocess.run(
            command, input=json.dumps(document), capture_output=True, text=True, cwd=self.folder,
            env={"PATH": os.environ["PATH"], "HOME": str(self.folder)},
        )

    def try_pod(self, workload, namespace="npupool"):
        """Admission judges pods, which only a controller would make of a template."""
        template = workload["spec"]["template"]
        claims = [claim["metadata"] for claim in workload["spec"].get("volumeClaimTemplates", [])]
        volumes = [{"name": claim["name"], "persistentVolumeClaim": {"claimName": "claim"}}
                   for claim in claims]
        spec = template["spec"] | {"volumes": template["spec"]["volumes"] + volumes}
        pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "trial"}, "spec": spec}
        options = ["--dry-run=server", "--validate=strict", f"--namespace={namespace}"]
        return self.kubectl("create", *options, "--filename=-", document=pod)


def succeed(run):
    assert run.returncode == 0, run.stderr
    return run.stdout


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    for program in "etcd", "kube-apiserver", "kubectl":
        assert shutil.which(program), f"{program} is not on PATH. See docs/contributor/testing.md."
    cluster = Cluster(tmp_path_factory.mktemp("kubernetes"))
    try:
        cluster.start()
        yield cluster
    finally:
        for daemon in cluster.daemons:
            daemon.kill()
            daemon.wait()


@pytest.fixture(scope="module")
def stored(cluster):
    """What the server kept of the manifests, by kind and name."""
    options = ["--validate=strict", "--output=json", f"--kustomize={MANIFESTS}"]
    items = json.loads(succeed(cluster.kubectl("apply", *options)))["items"]
    return {(item["kind"], item["metadata"]["name"]): item for item in items}


@pytest.mark.parametrize("name", ["npud", "cpu-worker", "npu-worker"])
def test_each_pod_is_admitted_and_finds_its_settings(cluster, stored, name):
    succeed(cluster.try_pod(stored["StatefulSet", name]))
    for volume in stored["StatefulSet", name]["spec"]["template"]["spec"]["volumes"]:
        assert "configMap" not in volume or ("ConfigMap", volume["configMap"]["name"]) in stored


def test_the_server_keeps_the_fields_that_the_sandbox_needs(stored):
    """An API server whose feature gates are off drops them without a word."""
    pod = stored["StatefulSet", "cpu-worker"]["spec"]["template"]["spec"]
    assert pod["hostUsers"] is False
    assert pod["containers"][0]["securityContext"]["procMount"] == "Unmasked"


def test_npud_meets_the_restricted_standard(cluster, stored):
    succeed(cluster.kubectl("create", "namespace", "strict"))
    label = "pod-security.kubernetes.io/enforce=restricted"
    succeed(cluster.kubectl("label", "namespace", "strict", label))
    succeed(cluster.try_pod(stored["StatefulSet", "npud"], "strict"))
    assert "seccompProfile" in cluster.try_pod(stored["StatefulSet", "cpu-worker"], "strict").stderr


def test_a_misspelt_field_would_be_refused(cluster, stored):
    workload = json.loads(json.dumps(stored["StatefulSet", "npud"]))
    workload["spec"]["template"]["spec"]["hostUser"] = False
    assert "unknown field" in cluster.try_pod(workload).stderr


def test_npud_takes_its_settings(tmp_path):
    Pool(tmp_path, config=(MANIFESTS / "base/npud.conf").read_text()).stop()

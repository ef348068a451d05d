"""A pool that serves TLS."""

import ssl
import subprocess

import pytest


@pytest.fixture(scope="module")
def keys(tmp_path_factory):
    """A folder with a self-signed certificate for 127.0.0.1, and its key."""
    folder = tmp_path_factory.mktemp("tls")
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=pool"
        " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
    )
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder


def start_tls_pool(start_pool, keys, **options):
    config = f"[server]\ntls_certificate = {keys}/certificate.pem\ntls_key = {keys}/key.pem"
    tls = ssl.create_default_context(cafile=keys / "certificate.pem")
    return start_pool(config=config, tls=tls, **options)

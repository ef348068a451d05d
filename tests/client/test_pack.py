"""What `npuctl submit` uploads, and what it refuses to."""

import io
import os
import random
import tarfile

import pytest

from support.npuctl import npuctl


@pytest.fixture
def project(tmp_path):
    (tmp_path / "算子").mkdir()
    return tmp_path / "算子"


def write(path, content=b"x"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def write_sparse(path, size):
    write(path)
    os.truncate(path, size)


def upload(user, server, path, *options):
    server.will_answer({"id": "j1"}, 201)
    assert npuctl(user, "submit", path, "--no-wait", *options).stdout == "j1\n"
    return server.requests[-1].body


def unpack(body):
    """Maps each name to its contents, or to None for what is not a file."""
    with tarfile.open(fileobj=io.BytesIO(body)) as tar:
        return {item.name: tar.extractfile(item).read() if item.isfile() else None for item in tar}


def test_links_history_and_build_products_stay_behind(user, server, project):
    for name in ("op_host/a.cpp", "build/mine.sh", ".git/config", "build_out/op_host/a.cpp",
                 "op_host/.ipynb_checkpoints/a.cpp", "__MACOSX/a", "test/build/CMakeCache.txt"):
        write(project / name)
    write(project.parent / "private/key")
    (project / "folder_link").symlink_to("../private")
    (project / "file_link").symlink_to("../private/key")
    (project / "dangling").symlink_to("nowhere")
    os.mkfifo(project / "pipe")
    assert unpack(upload(user, server, project)) == {
        "build": None, "build/mine.sh": b"x", "op_host": None, "op_host/a.cpp": b"x", "test": None,
    }


def test_random_trees_arrive_whole_however_the_folder_is_named(user, server, project):
    generator = random.Random(1)
    names = ["a", "核函数", "with space", "-", "n" * 200, os.fsdecode("说明".encode("gbk"))]
    files = {}
    for number in range(60):
        name = "/".join(generator.choices(names, k=generator.randint(1, 4))) + f".{number}"
        files[name] = generator.randbytes(generator.choice([0, 1, 512, 65536, 200_000]))
        write(project / name, files[name])
    (project.parent / "link").symlink_to(project)

    body = upload(user, server, project)
    assert {name: data for name, data in unpack(body).items() if data is not None} == files
    assert upload(user, server, f"{project}//") == body
    assert upload(user, server, project.parent / "link") == body


def test_an_archive_is_sent_as_it_is_with_its_options_escaped(user, server, tmp_path):
    write(tmp_path / "a.rar", b"Rar!\0" * 500_000)
    options = ["--problem", "a&b=中", "--practice", "--time-limit=7", "--backend=npu", "--soc=910B"]
    assert upload(user, server, tmp_path / "a.rar", *options) == b"Rar!\0" * 500_000
    assert server.requests[0].path == (
        "/api/v1/jobs?kind=submit&problem=a%26b%3D%E4%B8%AD&practice=1"
        "&time_limit=7&backend=npu&soc=910B"
    )


def refusal(user, server, path):
    run = npuctl(user, "submit", path, status=3)
    assert not server.requests
    return run.stderr


def test_an_archive_past_the_upload_limit_is_refused(user, server, tmp_path):
    write_sparse(tmp_path / "big.zip", (128 << 20) + 1)
    assert "128 MiB" in refusal(user, server, tmp_path / "big.zip")


def test_a_folder_past_the_unpacked_limit_is_refused(user, server, project):
    write_sparse(project / "a.bin", 1 << 29)
    write_sparse(project / "b.bin", (1 << 29) + 1)
    assert "1 GiB" in refusal(user, server, project)


def test_the_file_limit_is_exact(user, server, project):
    for number in range(20_001):
        (project / str(number)).touch()
    assert "20000 files" in refusal(user, server, project)
    (project / "0").unlink()
    upload(user, server, project)

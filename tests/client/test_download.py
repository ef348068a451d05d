"""npuctl does not trust the archive that a server calls a job's files."""

import io
import tarfile

import pytest

from support.npuctl import npuctl


def archive_of(name, **attributes):
    entry = tarfile.TarInfo(name)
    for attribute, value in attributes.items():
        setattr(entry, attribute, value)
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz", compresslevel=1) as archive:
        archive.addfile(entry, io.BytesIO(bytes(entry.size)))
    return stream.getvalue()


@pytest.mark.parametrize(
    "name, attributes",
    [
        ("../outside", {}),
        ("{folder}/outside", {}),
        ("link", {"type": tarfile.SYMTYPE, "linkname": ".."}),
        ("link", {"type": tarfile.LNKTYPE, "linkname": "../outside"}),
        ("pipe", {"type": tarfile.FIFOTYPE}),
        ("large", {"size": (64 << 20) + 1}),
    ],
)
def test_only_plain_files_inside_the_folder_are_written(user, server, tmp_path, name, attributes):
    server.will_answer(archive_of(name.format(folder=tmp_path), **attributes))
    npuctl(user, "download", "1", "--output", tmp_path / "out", status=3)
    assert not list(tmp_path.iterdir())


def test_modes_are_the_user_s_own(user, server, tmp_path):
    server.will_answer(archive_of("tool", mode=0o6777))
    npuctl(user, "download", "1", cwd=tmp_path, umask=0o022)
    assert (tmp_path / "1/tool").stat().st_mode & 0o7777 == 0o755

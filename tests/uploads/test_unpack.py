"""The unpack program on uploads as people make them. tests/e2e/test_uploads.py grades some."""

import json
import random
import shutil
import subprocess
import tarfile

import pytest

from support.archives import PACKERS, GbkEntry, below, read_tree, tar_entry, varints
from support.archives import pack_7z, pack_rar4, pack_rar5, pack_tar, pack_zip, rar5_block
from support.paths import BUILD

HOST = "op_host/sinh_custom.cpp"
KERNEL = "op_kernel/sinh_custom.cpp"
PROJECT = {
    HOST: b'this->AICore().AddConfig("ascend310b");\nOP_ADD(SinhCustom);\n',
    KERNEL: b"__global__ __aicore__ void sinh_custom() {}\n",
    "op_kernel/工具.h": b"// tools\n",
    "build.sh": b"#!/bin/bash\n",
}
FOUND = {"operators": ["SinhCustom"], "socs": ["ascend310b"]}
STALE = {HOST: b"OP_ADD(AddCustom);", KERNEL: b"stale"}


class Unpacker:
    def __init__(self, folder):
        self.folder = folder
        self.project = folder / "project"

    def run(self, upload):
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir()
        (self.folder / "upload").write_bytes(upload)
        subprocess.run([BUILD / "lib/npupool/libexec/unpack"], cwd=self.folder, check=True)
        return json.loads((self.folder / "result.json").read_text())

    def accepts(self, upload, files=PROJECT):
        result = self.run(upload)
        assert result.keys() <= {"found", "notes", "folder"}
        assert (result["found"], result["notes"]) == (FOUND, [])
        assert read_tree(self.project) == files

    def refuses(self, upload, *phrases):
        result = self.run(upload)
        assert all(phrase in result["refusal"] for phrase in phrases), result
        assert not result["refusal_zh"].isascii() and "%" not in result["refusal_zh"]


@pytest.fixture
def unpacker(tmp_path):
    return Unpacker(tmp_path / "job")


@pytest.mark.parametrize("kind", PACKERS)
def test_every_format_gives_the_same_project(unpacker, kind):
    unpacker.accepts(PACKERS[kind](below("作业 一/SinhCustom", PROJECT)))
    assert (unpacker.project / "build.sh").stat().st_mode & 0o100


@pytest.mark.parametrize(
    "folder", [".", "X/X", "home/user/a/b/c", "/root/X", "../../X", "build/X", "tests/X", "op_host"]
)
def test_any_nesting(unpacker, tmp_path, folder):
    unpacker.accepts(pack_zip(below(folder, PROJECT)))
    assert [path.name for path in tmp_path.iterdir()] == ["job"]


def test_backslashes_from_windows(unpacker):
    files = {"作业/": b""} | below("作业", PROJECT)
    unpacker.accepts(pack_zip({n.replace("/", "\\"): data for n, data in files.items()}, GbkEntry))


def test_archives_inside_the_upload_are_opened_only_in_search_of_the_project(unpacker):
    unpacker.accepts(pack_zip({"答案.RAR": pack_rar5({"a.tar.gz": pack_tar(PROJECT, "gz")})}))
    unpacker.accepts(pack_tar(below("X", PROJECT) | {"old.zip": pack_zip(STALE), "bad.7z": b"?"}))
    unpacker.refuses(pack_zip({"X/in.rar": pack_rar4(PROJECT, 0x08)}), "X/in.rar", "solid")


@pytest.mark.parametrize(
    "decoy",
    ["X/build_out/a", "X/build/a", "X/tests/ut", "__MACOSX/X", "X/.ipynb_checkpoints", ".Trash/X"],
)
def test_decoys(unpacker, decoy):
    hidden = {"X/op_host/._x.cpp": STALE[HOST], "X/op_host/.ipynb_checkpoints/x.cpp": STALE[HOST]}
    upload = pack_tar(below(decoy, STALE) | below("X", PROJECT) | hidden)
    assert unpacker.run(upload)["found"] == FOUND
    assert (unpacker.project / KERNEL).read_bytes() == PROJECT[KERNEL]


def test_comments_are_not_code_in_any_encoding(unpacker):
    text = """// 注册全部算子 OP_ADD(Old); AddConfig("ascend910")
        char quote = '"'; /* OP_ADD(Older);
        AddConfig("ascend310p") */ auto url = "http://x"; AICore().AddConfig( "ascend910b", c)
            .AddConfig("ascend310b").AddConfig("ascend910b");
        OP_ADD( SinhCustom ); // 完成"""
    expected = {"operators": ["SinhCustom"], "socs": ["ascend910b", "ascend310b"]}
    for encoding in ("utf-8", "utf-8-sig", "gbk"):
        files = PROJECT | {HOST: text.replace("\n", "\r\n").encode(encoding)}
        assert unpacker.run(pack_zip(files))["found"] == expected
    unpacker.refuses(pack_zip(PROJECT | {KERNEL: text.encode("utf-16")}), KERNEL, "UTF-8")
    unpacker.refuses(pack_zip(PROJECT | {HOST: b"// OP_ADD(SinhCustom);"}), "OP_ADD")


def test_links_and_special_files_are_skipped(unpacker, tmp_path):
    outside = tmp_path / "outside"
    outside.write_text("untouched")
    extra = [
        tar_entry("liboptiling.so", type=tarfile.SYMTYPE, linkname="lib/none.so"),
        tar_entry("op_kernel/link.h", type=tarfile.SYMTYPE, linkname=str(outside)),
        tar_entry("op_kernel/link.h"),
        tar_entry("hard", type=tarfile.LNKTYPE, linkname=str(outside)),
        tar_entry("copy.sh", type=tarfile.LNKTYPE, linkname="build.sh"),
        tar_entry("pipe", type=tarfile.FIFOTYPE),
    ]
    (note,) = unpacker.run(pack_tar(PROJECT, extra=extra))["notes"]
    assert "op_kernel/link.h" in note["message"] and "符号链接" in note["message_zh"]
    added = {"op_kernel/link.h": b"", "copy.sh": PROJECT["build.sh"]}
    assert read_tree(unpacker.project) == PROJECT | added
    assert not any(path.is_fifo() or path.is_symlink() for path in unpacker.project.rglob("*"))
    assert outside.read_text() == "untouched"


REFUSALS = {
    "two_projects": (
        lambda: pack_zip(below("作业一", PROJECT) | below("作业二", PROJECT), GbkEntry),
        "2 projects (作业一, 作业二)",
    ),
    "no_host": (
        lambda: pack_tar({KERNEL: PROJECT[KERNEL]} | below("build_out", STALE)),
        "no op_host",
    ),
    "no_kernel": (lambda: pack_tar({f"X/{HOST}": PROJECT[HOST]}), '"X" has op_host, but no op_k'),
    "direct_call": (lambda: pack_tar({"main.cpp": b"", "k.cpp": PROJECT[KERNEL]}), "its own test"),
    "no_project": (lambda: pack_zip({"报告.docx": b""}), "no operator project"),
    "no_files": (lambda: pack_tar({}), "no operator project"),
    "empty": (lambda: b"", "is empty"),
    "one_source": (lambda: PROJECT[KERNEL], "not an archive"),
    "long_name": (lambda: pack_tar({"x" * 300: b""}), "too long"),
    "file_and_folder": (lambda: pack_tar({"a": b"", "a/b": b""}), "both"),
    "zip_password": (lambda: pack_7z(PROJECT, "-tzip", "-psecret"), "password"),
    "7z_password": (lambda: pack_7z(PROJECT, "-t7z", "-psecret"), "password"),
    "7z_hidden_names": (lambda: pack_7z(PROJECT, "-t7z", "-psecret", "-mhe"), "password"),
    "rar4_password": (lambda: pack_rar4(PROJECT, file_flags=0x04), "password"),
    "rar4_hidden_names": (lambda: pack_rar4(PROJECT, 0x80), "password"),
    "rar4_solid": (lambda: pack_rar4(PROJECT, 0x08, 0x10), "solid RAR4"),
    "rar4_volume": (lambda: pack_rar4(PROJECT, 0x01), "volume"),
    "rar5_password": (lambda: pack_rar5(PROJECT, file_extra=varints(3, 1, 0, 0)), "password"),
    "rar5_hidden_names": (
        lambda: pack_rar5(PROJECT, first_block=rar5_block(varints(4, 0, 0, 0, 15) + bytes(16))),
        "password",
    ),
    "rar5_volume": (lambda: pack_rar5(PROJECT, 0x01), "volume"),
    "too_large": (lambda: tar_entry("data", size=(1 << 30) + 1).tobuf() + bytes(1024), "1 GiB"),
    "too_deep": (lambda: pack_tar(below("a/" * 70, PROJECT)), "64 folders"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_refusals_name_their_cause(unpacker, case):
    make, phrase = REFUSALS[case]
    unpacker.refuses(make(), phrase)


def test_the_limit_on_files_is_exact(unpacker):
    link = tar_entry("link", type=tarfile.SYMTYPE, linkname="x").tobuf()
    unpacker.accepts(link * (20_000 - len(PROJECT)) + pack_tar(PROJECT))
    unpacker.refuses(link * (20_001 - len(PROJECT)) + pack_tar(PROJECT), "20000 files")


@pytest.mark.parametrize("kind", ["tar", "tar.gz", "tar.xz", "zip", "7z", "rar4", "rar5"])
def test_a_cut_archive_never_gives_part_of_a_project(unpacker, kind):
    generator = random.Random(kind)
    files = PROJECT | {"data.bin": generator.randbytes(700)}
    whole = PACKERS[kind](files)
    between_files = [whole.find(data) + len(data) for data in files.values() if data in whole]
    blocks = range(512, len(whole), 512)
    for length in [*between_files, *blocks, *generator.sample(range(16, len(whole)), 20)]:
        result = unpacker.run(whole[:length])
        if "refusal" in result:
            cause = "not an archive" if kind == "tar" and length < 512 else "truncated"
            assert cause in result["refusal"], length
        else:
            assert read_tree(unpacker.project) == files, length

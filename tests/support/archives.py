"""Packs {name: bytes} in each format. RAR is written from its public description, uncompressed."""

import io
import struct
import subprocess
import tarfile
import tempfile
import zipfile
import zlib
from pathlib import Path


def read_tree(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def below(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def tar_entry(name, **attributes):
    entry = tarfile.TarInfo(name)
    for key, value in attributes.items():
        setattr(entry, key, value)
    return entry


def pack_tar(files, compression="", extra=(), **options):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=f"w:{compression}", **options) as archive:
        for name, content in files.items():
            archive.addfile(tar_entry(name, size=len(content)), io.BytesIO(content))
        for entry in extra:
            archive.addfile(entry)
    return packed.getvalue()


class GbkEntry(zipfile.ZipInfo):
    """As Explorer writes it on a Chinese Windows."""

    def _encodeFilenameFlags(self):
        return self.filename.encode("gbk"), self.flag_bits


def pack_zip(files, entry=zipfile.ZipInfo):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(entry(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def pack_7z(files, *options):
    with tempfile.TemporaryDirectory() as folder:
        for name, content in below(f"{folder}/tree", files).items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)
        command = ["7z", "a", *options, "../packed.bin", "."]
        environment = {"PATH": "/usr/bin:/bin", "LC_ALL": "C.UTF-8"}
        subprocess.run(command, cwd=f"{folder}/tree", env=environment, check=True)
        return Path(folder, "packed.bin").read_bytes()


def rar4_block(kind, flags, body=b""):
    header = struct.pack("<BHH", kind, flags, 7 + len(body)) + body
    return struct.pack("<H", zlib.crc32(header) & 0xFFFF) + header


def pack_rar4(files, archive_flags=0, file_flags=0):
    packed = b"Rar!\x1a\x07\x00" + rar4_block(0x73, archive_flags, bytes(6))
    for name, content in files.items():
        stored = name.replace("/", "\\").encode("gbk")
        windows, version, method, attributes = 2, 20, 0x30, 0x20
        fields = (len(content), len(content), windows, zlib.crc32(content), 0, version, method)
        body = struct.pack("<IIBIIBBHI", *fields, len(stored), attributes) + stored
        packed += rar4_block(0x74, 0x8000 | file_flags, body) + content
    return packed + rar4_block(0x7B, 0x4000)


def varints(*numbers):
    encoded = bytearray()
    for number in numbers:
        while number > 0x7F:
            encoded.append(number & 0x7F | 0x80)
            number >>= 7
        encoded.append(number)
    return bytes(encoded)


def rar5_block(body):
    header = varints(len(body)) + body
    return struct.pack("<I", zlib.crc32(header)) + header


def pack_rar5(files, archive_flags=0, first_block=b"", file_extra=b""):
    packed = b"Rar!\x1a\x07\x01\x00" + first_block + rar5_block(varints(1, 0, archive_flags))
    for name, content in files.items():
        sizes = (3, len(file_extra), len(content)) if file_extra else (2, len(content))
        has_checksum, stored, unix = 4, 0, 1
        body = varints(2, *sizes, has_checksum, len(content), 0o100644)
        body += struct.pack("<I", zlib.crc32(content))
        body += varints(stored, unix, len(name.encode())) + name.encode() + file_extra
        packed += rar5_block(body) + content
    return packed + rar5_block(varints(5, 4, 0))


PACKERS = {
    "tar": pack_tar,
    "gnu_tar_gbk": lambda files: pack_tar(files, format=tarfile.GNU_FORMAT, encoding="gbk"),
    "tar.gz": lambda files: pack_tar(files, "gz"),
    "tar.bz2": lambda files: pack_tar(files, "bz2"),
    "tar.xz": lambda files: pack_tar(files, "xz"),
    "zip": pack_zip,
    "zip_gbk": lambda files: pack_zip(files, GbkEntry),
    "7z": lambda files: pack_7z(files, "-t7z"),
    "rar4": pack_rar4,
    "rar5": pack_rar5,
}

"""The folders of the releases."""

import gzip
import tomllib
from pathlib import Path

RELEASES = [Path(__file__).with_name(commit) for commit in ("15c2bb9", "bf15efa")]


def documented(release):
    return tomllib.loads((release / "documented.toml").read_text("utf-8"))


def unpacked(release, name):
    return gzip.decompress((release / f"{name}.gz").read_bytes())


def unpack(release, name, folder):
    (folder / name).write_bytes(unpacked(release, name))
    return folder / name

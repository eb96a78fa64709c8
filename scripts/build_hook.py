"""Compiles the translations and packs the top-level folders into the wheel, so that users need no gettext."""

import hashlib
import zipfile
from base64 import urlsafe_b64encode
from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AssetsHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        for catalogue in root.glob("tournament/locale/*/LC_MESSAGES/*.po"):
            polib.pofile(str(catalogue)).save_as_mofile(str(catalogue.with_suffix(".mo")))
        if self.target_name == "wheel" and version != "editable":
            for path in (root / "templates", root / "static", *root.glob("docs/*.md")):
                build_data["force_include"][str(path)] = f"tournament/{path.relative_to(root).as_posix()}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if version == "editable" and not self.root.isascii():
            _spell_path_in_ascii(Path(artifact_path), self.root)


def _spell_path_in_ascii(wheel: Path, root: str) -> None:
    """Rewrites an editable wheel's .pth file, which Python 3.11 reads in the locale's encoding and not as UTF-8."""
    with zipfile.ZipFile(wheel) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    [path_file] = (name for name in files if name.endswith(".pth"))
    [record] = (name for name in files if name.endswith(".dist-info/RECORD"))
    line = f"import sys; sys.path.append({root!a})\n".encode("ascii")
    files[record] = files[record].replace(_record_entry(files[path_file]), _record_entry(line))
    files[path_file] = line
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)


def _record_entry(content: bytes) -> bytes:
    return b"sha256=%s,%d" % (urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"="), len(content))

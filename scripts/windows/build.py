"""Builds dist/turniej-windows.zip from uv.lock and python.lock. `./scripts/bundle` runs it."""

import argparse
import shutil
import subprocess
import sys
import zipfile
from functools import partial
from importlib.metadata import distributions
from pathlib import Path
from posixpath import relpath
from tempfile import TemporaryDirectory

from django.template import Context, Engine

from scripts.launch import ROOT, find_uv
from scripts.windows import conda
from tournament.guide.pages import page_names, read_page

ZIP = ROOT / "dist" / "turniej-windows.zip"
TOP_FOLDER = "turniej"
# In ASCII, because cmd reads a batch file in whichever code page the laptop has.
START, DEMO, PASSWORD = "Start.bat", "Demo.bat", "Nowe haslo - New password.bat"
GUIDES = {"guide.pl": "Poradnik.html", "guide.en": "Guide.html"}

_HERE = Path(__file__).parent
_LANGUAGES = ("pl", "en")
# Explorer takes its time over every file that it unzips, and these are never read.
_UNUSED = (
    "bin",
    "share",
    ".lock",
    "fontawesome",
    "django/contrib/gis",
    "django/contrib/admin/static",
    "numpy/**/tests",
)


def build(target: Path) -> None:
    with TemporaryDirectory() as name:
        scratch = Path(name)
        prefix, top = scratch / "python", scratch / TOP_FOLDER
        program = top / "program"
        conda.fetch_python(prefix)
        conda.copy_python(prefix, program)
        version = conda.python_version(prefix)
        # With this file Python looks nowhere else, so another Python on the laptop cannot get in its way.
        (program / f"python{version.replace('.', '')}._pth").write_text("Lib\nDLLs\npackages\n")
        _install_packages(program / "packages", version, scratch)
        _prune(program / "packages")
        _write_licences(program, prefix)
        write_launchers(top)
        write_guide(top)
        _pack(top, target)


def _install_packages(target: Path, python_version: str, scratch: Path) -> None:
    def uv(*arguments: str | Path) -> None:
        subprocess.run([find_uv(), "--quiet", *arguments], cwd=ROOT, check=True)

    requirements = scratch / "requirements.txt"
    uv("export", "--frozen", "--no-dev", "--no-emit-project", "--output-file", requirements)
    uv("build", "--wheel", "--python", sys.executable, "--out-dir", scratch)
    windows = ["--python-platform=x86_64-pc-windows-msvc", f"--python-version={python_version}", "--only-binary=:all:"]
    uv("pip", "install", *windows, "--link-mode=copy", "--require-hashes", "--target", target, "-r", requirements)
    # Unpacked and not installed, since an installer would record the path that it came from.
    with zipfile.ZipFile(next(scratch.glob("turniej-*.whl"))) as wheel:
        wheel.extractall(target)


def _prune(packages: Path) -> None:
    other_languages = [path.parent for path in packages.glob("**/LC_MESSAGES") if path.parent.name not in _LANGUAGES]
    unused = [path for pattern in (*_UNUSED, "**/*.po", "**/*.pyi") for path in packages.glob(pattern)]
    for path in (*other_languages, *unused):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def _write_licences(program: Path, prefix: Path) -> None:
    folder = program / "licences"
    lines = ["Python and its libraries. Their licences are in the folders beside this file.", ""]
    lines += conda.copy_licences(prefix, folder)
    lines += ["", r"Python packages. Their licences are in ..\packages\NAME-VERSION.dist-info.", ""]
    lines += sorted(f"{found.name} {found.version}" for found in distributions(path=[str(program / "packages")]))
    (folder / "README.txt").write_text("\n".join(lines) + "\n", "utf-8", newline="\r\n")
    shutil.copy(ROOT / "LICENSE", folder / "turniej.txt")


def write_launchers(top: Path) -> None:
    """Each stands alone, so that each can say to unzip first."""
    template = (_HERE / "launcher.bat").read_text("utf-8")
    for name, command in {START: "serve", DEMO: "demo", PASSWORD: "resetpassword"}.items():
        text = template.format(command=command, start_file=START, password_file=PASSWORD)
        (top / name).write_text(text, "utf-8", newline="\r\n")


def write_guide(top: Path) -> None:
    """Writes the two guides into the top folder, and the pages that they link to into program/docs."""
    docs = ROOT / "docs"
    template = Engine(dirs=[str(_HERE), str(ROOT / "templates")]).get_template("page.html")
    styles = "".join((ROOT / "static/css" / name).read_text("utf-8") for name in ("base.css", "guide.css"))
    for name in page_names(docs):
        page = read_page(docs, name, partial(_link, name))
        path = top / _file_of(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(template.render(Context({"page": page, "styles": styles})), "utf-8")


def _file_of(page: str) -> str:
    return GUIDES.get(page, f"program/docs/{page}.html")


def _link(from_page: str, to_page: str) -> str:
    return relpath(_file_of(to_page), Path(_file_of(from_page)).parent.as_posix())


def _pack(top: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    unfinished = target.with_suffix(".unfinished")
    with zipfile.ZipFile(unfinished, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(top.rglob("*")):
            if path.is_file():
                archive.write(path, path.relative_to(top.parent))
        names = archive.namelist()
    unfinished.replace(target)
    size, longest = target.stat().st_size / 1e6, max(map(len, names))
    print(f"{target}: {size:.1f} MB, {len(names)} files, the longest path {longest} characters")


if __name__ == "__main__":
    argparse.ArgumentParser(prog="./scripts/bundle", description=f"Builds {ZIP.relative_to(ROOT)}.").parse_args()
    try:
        build(ZIP)
    except subprocess.CalledProcessError as error:
        sys.exit(f"{Path(error.cmd[0]).name} failed, so the zip was not built. The cause is given above.")

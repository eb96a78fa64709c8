import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from scripts.launch import ROOT, find_uv
from tests.serving import serving
from tests.tournament.server.visiting import Visitor
from tournament.server.code_digest import code_digest

SHIPPED = ("tournament", "registration", "games", "standings", "templates", "static")


@pytest.fixture(scope="module")
def unpacked_wheel(tmp_path_factory):
    """Built from a copy with no compiled catalogue, as a fresh clone has none."""
    source, unpacked = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("wheel")
    for name in (*SHIPPED, "scripts", "docs"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("*.mo", "__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, source)
    build = [find_uv(), "build", "--wheel", "--python", sys.executable]
    if subprocess.run([*build, "--offline"], cwd=source).returncode:
        subprocess.run(build, cwd=source, check=True)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        wheel.extractall(unpacked)
    return unpacked


def assets_in(folder):
    paths = [path for pattern in ("templates/**/*.*", "static/**/*.*", "docs/*.md") for path in folder.glob(pattern)]
    return {path.relative_to(folder): path.read_bytes() for path in paths}


def test_the_wheel_holds_every_template_static_file_and_doc_and_nothing_for_developers(unpacked_wheel):
    assert {path.name for path in unpacked_wheel.iterdir() if path.suffix != ".dist-info"} == set(SHIPPED[:4])
    assert assets_in(unpacked_wheel / "tournament") == assets_in(ROOT)


def test_the_wheel_serves_polish_pages_with_their_styles_and_the_guide(unpacked_wheel, tmp_path):
    program = [sys.executable, "-c", "import tournament.cli as cli; print(cli.__file__); cli.main()"]
    with serving(tmp_path, program=program, env={"PYTHONPATH": str(unpacked_wheel)}) as server:
        assert str(unpacked_wheel) in server.output
        assert "turniej działa" in server.output
        visitor = Visitor(server.address)
        files = re.findall(r'"(/static/[^"#]+)', visitor.get("/login/").text)
        assert {visitor.get(file).status for file in files} == {200}
        assert "The week before" in visitor.get("/guide/").text


def test_a_changed_static_file_gets_a_new_address(tmp_path):
    script = tmp_path / "static/js/live.js"
    script.parent.mkdir(parents=True)
    script.write_text("old")
    before = code_digest(tmp_path)
    script.write_text("new")
    assert code_digest(tmp_path) != before

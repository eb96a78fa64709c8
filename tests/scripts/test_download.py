"""The parts of the Windows download that need no Wine. ./scripts/check-windows tries the whole."""

import re
from urllib.parse import unquote

import pytest

from scripts.launch import ROOT
from scripts.windows import build, conda


def test_every_link_in_the_guide_on_disk_leads_to_a_page_and_heading_that_exist(tmp_path):
    build.write_guide(tmp_path)
    links = [
        (page, *link)
        for page in tmp_path.rglob("*.html")
        for link in re.findall(r'<a href="(?!https?:)([^"#]*)#?([^"]*)"', page.read_text("utf-8"))
    ]
    assert (tmp_path / "Poradnik.html", "Guide.html", "") in links
    for page, file, anchor in links:
        target = (page.parent / file if file else page).read_text("utf-8")
        assert not anchor or f'id="{unquote(anchor)}"' in target, (page.name, file, anchor)


@pytest.mark.parametrize("language", ["pl", "en"])
def test_the_guide_names_the_launchers_that_the_download_has(tmp_path, language):
    build.write_launchers(tmp_path)
    guide = (ROOT / f"docs/guide.{language}.md").read_text("utf-8")
    named = {name for name in re.findall(r"`([^`]+\.bat)`", guide) if not (ROOT / name).exists()}
    assert named == {path.name for path in tmp_path.iterdir()}


def test_batch_files_read_the_same_in_every_code_page(tmp_path):
    build.write_launchers(tmp_path)
    for path in [*tmp_path.iterdir(), *ROOT.glob("*.bat")]:
        content = path.read_bytes()
        assert content.isascii(), path.name
        assert content.count(b"\n") == content.count(b"\r\n"), path.name


def test_without_micromamba_the_build_says_where_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match=r"needs micromamba(.|\n)*https://"):
        conda.fetch_python(tmp_path / "python")


def test_the_lock_files_name_public_addresses_only():
    locks = (ROOT / "uv.lock").read_text("utf-8") + (ROOT / "scripts/windows/python.lock").read_text("utf-8")
    assert set(re.findall(r"://([^/]+)", locks)) == {"pypi.org", "files.pythonhosted.org", "conda.anaconda.org"}

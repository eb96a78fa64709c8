import re

import pytest

from tournament.guide.pages import read_page


@pytest.mark.parametrize(("language", "heading"), [("pl", "Tydzień wcześniej"), ("en", "The week before")])
def test_the_guide_is_in_the_readers_language_and_needs_no_account(client, db, language, heading):
    assert f">{heading}</h2>" in client.get("/guide/", headers={"Accept-Language": language}).text


def test_staff_keep_their_menu(door):
    assert 'action="/logout/"' in door.get("/guide/").text


def test_the_guides_link_to_the_other_language_switches_to_it(client, db):
    client.get("/language/pl/")
    link = re.search(r'href="([^"]+)">In English', client.get("/guide/").text)[1]
    assert ">The week before</h2>" in client.get(link, follow=True).text


def test_a_page_that_the_guide_links_to_opens_and_says_that_it_is_in_english(client, db):
    client.get("/language/pl/")
    assert 'href="/guide/backups/' in client.get("/guide/").text
    page = client.get("/guide/backups/").text
    assert '<article lang="en">' in page
    assert "tylko po angielsku" in page


@pytest.mark.parametrize("name", ["nothing", "..", "..%5CREADME", "images", "backups.md", "a%00b"])
def test_nothing_but_the_docs_can_be_read(client, db, name):
    assert client.get(f"/guide/{name}/").status_code == 404


def rendered(folder, text):
    (folder / "page.md").write_text(f"# A `title`\n\n{text}", "utf-8")
    (folder / "other.md").touch()
    return read_page(folder, "page", lambda name: f"/{name}/")


def test_headings_get_the_anchors_that_github_gives_them(tmp_path):
    page = rendered(tmp_path, "## Co zrobić, gdy…\n### Less")
    assert (page.title, page.sections) == ("A title", [("co-zrobić-gdy", "Co zrobić, gdy…")])
    assert page.body == '<h2 id="co-zrobić-gdy">Co zrobić, gdy…</h2>\n<h3 id="less">Less</h3>\n'


def test_links_lead_to_pages_and_one_to_a_source_file_becomes_text(tmp_path):
    body = rendered(tmp_path, "[a](other.md#part) [b](../LICENSE) [c](#here) [d](https://example.org/)").body
    assert body == '<p><a href="/other/#part">a</a> b <a href="#here">c</a> <a href="https://example.org/">d</a></p>\n'


def test_nothing_is_rendered_that_the_content_security_policy_forbids(tmp_path):
    body = rendered(tmp_path, "| a |\n|--:|\n| <script>b</script> |").body
    assert "<td>&lt;script&gt;b&lt;/script&gt;</td>" in body

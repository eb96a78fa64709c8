"""axe-core's accessibility checks."""

from axe_playwright_python.base import AXE_SCRIPT

RUN = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .map((violation) => `${violation.id}: ${violation.nodes[0].html.slice(0, 120)}`)"""


def load_axe(page):
    """Into every page that it opens from now on. The browser then gets the script once, and not with each check."""
    page.add_init_script(AXE_SCRIPT)


def violations(page):
    return page.evaluate(RUN)

"""axe-core's accessibility checks."""

from axe_playwright_python.base import AXE_SCRIPT

# Preloading reads every stylesheet, for rules about autoplay and locked screens. No page has either.
RUN = """async (rules) => (await axe.run({ resultTypes: ["violations"], preload: false, rules })).violations
    .map((violation) => `${violation.id}: ${violation.nodes[0].html.slice(0, 120)}`)"""


def violations(page, *, contrast=True):
    """Contrast is more than half of the work. Leave it out where another test has seen the same colours."""
    if page.evaluate("!window.axe"):
        # Into the tab's later pages too. The browser then gets the script once, and not with each check.
        page.add_init_script(AXE_SCRIPT)
        page.evaluate(f"() => {{ {AXE_SCRIPT} }}")
    return page.evaluate(RUN, {"color-contrast": {"enabled": contrast}})

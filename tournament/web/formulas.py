"""Text that a spreadsheet would run. An export puts an apostrophe before it, and an import takes that off."""

import re

# Apostrophes already in front count too, so that adding one can be undone.
FORMULA = re.compile(r"['\s]*[=+\-@]")

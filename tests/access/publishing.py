from tests.access import ORGANISER

RULES = [(ORGANISER, "afterwards results_html podium_png figures")]

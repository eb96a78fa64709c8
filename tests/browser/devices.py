"""Browser contexts that pass from test to test, since a new one costs more than most tests do."""

from tests.browser.waiting import SHORT_TIMERS


class Device:
    """A context, which keeps its process and its static files. A test gets tabs of its own in it."""

    def __init__(self, browser, locale, viewport, idle_address):
        self.locale = locale
        # Each click would wait for smooth scrolling, and each button's fade would be painted.
        self.context = browser.new_context(locale=locale, viewport=viewport, reduced_motion="reduce")
        self.context.set_default_timeout(15_000)
        self.context.add_init_script(SHORT_TIMERS)
        # The process would end with the last tab.
        self.idle_tab = self.context.new_page()
        self.idle_tab.goto(idle_address)
        self.idle_tab.evaluate("() => { window.realDate = Date }")

    def has_real_clock(self):
        """Playwright's clock is set for a whole context, and cannot be taken out again."""
        return self.idle_tab.evaluate("Date === realDate")

    def wipe(self):
        for tab in self.context.pages:
            if tab is not self.idle_tab:
                tab.close()
        self.context.clear_cookies()
        self.context.set_offline(False)
        self.idle_tab.evaluate("localStorage.clear()")


class Devices:
    def __init__(self, browser, viewport, idle_address):
        self.browser, self.viewport, self.idle_address = browser, viewport, idle_address
        self.free, self.lent = [], []

    def lend(self, locale):
        if device := next((one for one in self.free if one.locale == locale), None):
            self.free.remove(device)
        else:
            device = Device(self.browser, locale, self.viewport, self.idle_address)
        self.lent.append(device)
        return device.context

    def take_back(self):
        while self.lent:
            device = self.lent.pop()
            if device.has_real_clock():
                device.wipe()
                self.free.insert(0, device)
            else:
                device.context.close()

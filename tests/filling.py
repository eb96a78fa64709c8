"""Filling in a page's own form, as a browser without JavaScript would send it."""

from html.parser import HTMLParser

from tests.pages import reposted, text


class _Forms(HTMLParser):
    """Each form that posts: its address, what it would send untouched, and what else its controls offer."""

    def __init__(self, page):
        super().__init__()
        self.found, self.form, self.select, self.area = [], None, None, None
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.form = {"action": attrs.get("action"), "sent": {}, "offered": {}}
            self.found += [self.form] if attrs.get("method") == "post" else []
        elif self.form is None or "disabled" in attrs:
            return
        elif tag == "option" and self.select:
            self.form["offered"][self.select].append(attrs["value"])
            if "selected" in attrs or self.select not in self.form["sent"]:
                self.form["sent"][self.select] = [attrs["value"]]
        elif name := attrs.get("name"):
            self._control(tag, name, attrs)

    def _control(self, tag, name, attrs):
        sent, offered = self.form["sent"], self.form["offered"]
        if tag == "select":
            self.select, offered[name] = name, []
        elif tag == "button" or attrs.get("type") in ("checkbox", "radio"):
            offered.setdefault(name, []).append(attrs.get("value", "on"))
            if "checked" in attrs:
                sent.setdefault(name, []).append(attrs.get("value", "on"))
        else:
            sent.setdefault(name, []).append(attrs.get("value") or "")
            self.area = name if tag == "textarea" else None

    def handle_data(self, data):
        if self.area:
            self.form["sent"][self.area] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        self.form = None if tag == "form" else self.form
        self.select = None if tag == "select" else self.select
        self.area = None


def form_on(client, address, *names):
    """The page's form that has those controls. With none named, its last."""
    forms = _Forms(client.get(address).text).found
    fitting = [form for form in forms if set(names) <= {*form["sent"], *form["offered"]}]
    assert fitting, f"no form at {address} has {names}"
    return fitting[0 if names else -1] | {"page": address}


def post(client, form, typed, *, follow):
    """Changes those controls and sends the form. True and False tick a box; a choice must be one that it offers."""
    data = dict(form["sent"])
    for name, value in typed.items():
        if isinstance(value, bool):
            value = form["offered"][name][:value]
        data[name] = [str(one) for one in (value if isinstance(value, list) else [value])]
        assert set(data[name]) <= set(form["offered"].get(name, data[name])), f"{name} does not offer {value}"
    return client.post(form["action"] or form["page"], data, follow=follow)


def send(client, form, **typed):
    response = post(client, form, typed, follow=True)
    assert response.status_code == 200
    return response


def send_each(client, form, fillings):
    """Each must be accepted. Only the last is followed to its page."""
    *earlier, last = fillings
    for typed in earlier:
        assert post(client, form, typed, follow=False).status_code == 302
    assert send(client, form, **last).redirect_chain


def fill(client, address, /, **typed):
    return send(client, form_on(client, address, *typed), **typed)


def save(client, address, /, **typed):
    """As `fill`, for a form that must be accepted."""
    response = fill(client, address, **typed)
    if fields := reposted(response):
        response = client.post(response.wsgi_request.get_full_path(), fields, follow=True)
    assert response.redirect_chain, text(response)
    assert "notice error" not in response.text.partition("<template")[0], text(response)
    return response

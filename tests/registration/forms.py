"""What a browser would post from a page's form, left as it is."""

from html.parser import HTMLParser


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.select = [], None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.forms.append({})
        elif tag == "select":
            self.select = given["name"]
        elif tag == "option" and ("selected" in given or self.select not in self.forms[-1]):
            self.forms[-1][self.select] = [given["value"]]
        elif tag == "input" and "name" in given:
            is_box = given.get("type") in ("checkbox", "radio")
            if "checked" in given or not is_box:
                self.forms[-1].setdefault(given["name"], []).append(given.get("value", "on" if is_box else ""))


def form_values(response, *, containing):
    """The values of the first form that would post a field of that name."""
    parser = _Forms()
    parser.feed(response.text)
    form = next(form for form in parser.forms if containing in form)
    return {name: values if len(values) > 1 else values[0] for name, values in form.items()}

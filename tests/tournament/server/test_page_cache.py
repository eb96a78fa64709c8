import asyncio
import threading

from tournament.server.http import Answer, Request
from tournament.server.page_cache import OVERHEAD, PageCache


class Site:
    """Its pages hold its stamp, which is also their ETag."""

    def __init__(self, **options):
        self.stamp, self.status, self.asked = b"1", 200, []
        self.entered, self.may_answer = threading.Event(), threading.Event()
        self.may_answer.set()
        self.cache = PageCache(self.render, give_way=lambda: None, **options)

    def render(self, scope):
        stamp = self.stamp
        self.asked.append(scope)
        self.entered.set()
        self.may_answer.wait()
        return Answer(self.status, [(b"etag", stamp), (b"set-cookie", b"private=1")], stamp)

    async def get(self, path="/e/zima/", headers=()):
        scope = {"method": "GET", "scheme": "http", "path": path, "query_string": b"", "headers": headers}
        request, stamp = Request(scope), self.stamp
        return (await self.cache.page(request, lambda page: page.etag == stamp)).answer(request)


async def together(*requests):
    return await asyncio.gather(*requests)


def test_a_rush_costs_one_rendering_for_each_stamp_and_language():
    site, polish = Site(), [(b"accept-language", b"pl")]
    for site.stamp in (b"1", b"1", b"2"):
        answers = asyncio.run(together(*(site.get(headers=headers) for headers in [[], polish] * 50)))
        assert {answer.body for answer in answers} == {site.stamp}
    assert len(site.asked) == 4


def test_django_is_not_told_who_asks_and_no_cookie_is_handed_out():
    site = Site()
    headers = [(b"host", b"localhost"), (b"cookie", b"sessionid=1; django_language=pl"), (b"authorization", b"1")]
    answer = asyncio.run(site.get(headers=headers))
    assert site.asked[0]["headers"] == [(b"host", b"localhost"), (b"accept-language", b"pl")]
    assert b"set-cookie" not in dict(answer.headers)


def test_a_rendering_from_before_a_change_is_not_given_to_someone_who_asked_after_it():
    site = Site()
    site.may_answer.clear()

    async def scene():
        early = asyncio.create_task(site.get())
        await asyncio.to_thread(site.entered.wait)
        site.stamp = b"2"
        late = asyncio.create_task(site.get())
        await asyncio.sleep(0)
        site.may_answer.set()
        return (await early).body, (await late).body

    assert asyncio.run(scene()) == (b"1", b"2")


def test_an_error_is_not_kept():
    site = Site()
    for site.status in (500, 200):
        assert asyncio.run(site.get()).status == site.status


def test_when_memory_is_full_the_page_least_lately_asked_for_goes():
    site = Site(room=2.5 * OVERHEAD)
    for path in "abacab":
        asyncio.run(site.get(path))
    assert [scope["path"] for scope in site.asked] == list("abcb")

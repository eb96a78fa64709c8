"""What each of granian's workers runs: Django inside the dispatcher, and the work that no request starts."""

import atexit
import os
import sys
from threading import Thread

from django.conf import settings
from django.urls import get_resolver
from granian.utils.proxies import wrap_asgi_with_proxy_headers

from tournament.hooks import accept_reports
from tournament.server.dispatcher import Dispatcher
from tournament.server.pools import Wsgi
from tournament.storage.backups.automatic import keep_backing_up


def start_worker(django: Wsgi) -> object:
    """Returns the ASGI application."""
    # After each query a thread waits this long for a busy one to give way. Python's 5 ms add up at the desk.
    sys.setswitchinterval(0.0005)
    dispatcher, proxies = Dispatcher(django), settings.TRUSTED_PROXIES
    # Importing the views now spares the first visitor the wait.
    get_resolver().reverse_dict  # noqa: B018
    for work in (accept_reports, keep_backing_up):
        Thread(target=work, daemon=True).start()
    # By then every request has ended. granian's threads may panic if Python goes on to take itself apart.
    atexit.register(os._exit, 0)
    return wrap_asgi_with_proxy_headers(dispatcher, proxies) if proxies else dispatcher

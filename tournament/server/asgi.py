"""What `turniej serve` runs: Django as WSGI, inside the dispatcher that keeps the public from holding up the desk."""

from tournament.server.wsgi import application as django_application  # isort: split

from django.conf import settings
from granian.utils.proxies import wrap_asgi_with_proxy_headers

from tournament.server.dispatcher import Dispatcher

application = Dispatcher(django_application)
if settings.TRUSTED_PROXIES:
    application = wrap_asgi_with_proxy_headers(application, settings.TRUSTED_PROXIES)

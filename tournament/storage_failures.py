from django.utils.deprecation import MiddlewareMixin


class StorageFailureMiddleware(MiddlewareMixin):
    pass

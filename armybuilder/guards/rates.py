from django.utils.deprecation import MiddlewareMixin


class RateLimits(MiddlewareMixin):
    pass

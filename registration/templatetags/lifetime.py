"""`registration.privacy.lifetime`, for templates."""

from django import template

from registration.privacy.lifetime import is_due_for_erasure

register = template.Library()
register.filter(is_due_for_erasure)

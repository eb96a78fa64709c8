from django.http import HttpResponse
from django.shortcuts import render

from tournament.access import StaffRequest, for_door, for_staff
from tournament.models import Event


@for_staff
def index(request: StaffRequest, event: Event) -> HttpResponse:
    return render(request, "staff.html")


@for_door
def consent_form(request: StaffRequest, event: Event) -> HttpResponse:
    return render(request, "staff.html")

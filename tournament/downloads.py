from django.http import HttpResponse
from django.utils.http import content_disposition_header


def as_download(filename: str, response: HttpResponse) -> HttpResponse:
    response["Content-Disposition"] = content_disposition_header(as_attachment=True, filename=filename) or ""
    return response

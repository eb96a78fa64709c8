from django.http import HttpResponse
from django.utils.log import log_response


def test_a_failed_request_leaves_no_private_link_in_the_log(caplog):
    log_response("%s: %s", "Service Unavailable", "/my/secret/", response=HttpResponse(status=503))
    assert caplog.messages == ["Service Unavailable: /my/..."]

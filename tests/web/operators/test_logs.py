import io
import logging

from django.urls import reverse

from dogdays.web.operators.urls import urlpatterns


def test_no_signed_link_reaches_the_log(monkeypatch):
    (handler,) = logging.getLogger("django").handlers
    monkeypatch.setattr(handler, "stream", io.StringIO())
    names = [pattern.name for pattern in urlpatterns if "signed" in str(pattern.pattern)]
    for name in names:
        path = reverse(f"operators:{name}", args=["s3cret:link"])
        logging.getLogger("django.request").error("%s: %s", "Internal Server Error", path)
    assert handler.stream.getvalue().count("Internal Server Error: /operators/") == len(names) > 0
    assert "s3cret" not in handler.stream.getvalue()

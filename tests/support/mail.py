"""A real SMTP server on loopback. Import the fixture `mailbox` into a conftest.py."""

import re
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.message import EmailMessage
from urllib.parse import urlsplit

import pytest
from aiosmtpd.controller import Controller
from django.conf import settings as django_settings

from tests.support.installation import free_port


@dataclass
class Mail:
    recipients: list[str]  # of the envelope
    headers: EmailMessage

    @property
    def to(self):
        (recipient,) = self.recipients
        return recipient

    @property
    def subject(self):
        return str(self.headers["Subject"])

    @property
    def text(self):
        return self.headers.get_body().get_content().replace("\r\n", "\n")

    @property
    def links(self):
        """Those that lead to this installation."""
        return re.findall(re.escape(django_settings.DOGDAYS.url.rstrip("/")) + r"/\S*", self.text)

    @property
    def paths(self):
        return [urlsplit(link).path for link in self.links]


class Mailbox:
    def __init__(self):
        self.messages = []
        self.failing = False

    def last(self, to=None):
        return [mail for mail in self.messages if to is None or to in mail.recipients][-1]

    async def handle_DATA(self, server, session, envelope):
        if self.failing:
            return "451 Try again later"
        message = message_from_bytes(envelope.content, policy=policy.default)
        self.messages.append(Mail(envelope.rcpt_tos, message))
        return "250 OK"


@pytest.fixture
def mailbox(settings):
    box = Mailbox()
    server = Controller(box, hostname="127.0.0.1", port=free_port(), server_hostname="mail.example")
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = server.hostname, server.port
    settings.EMAIL_USE_TLS = settings.EMAIL_USE_SSL = False
    settings.DEFAULT_FROM_EMAIL = settings.DEFAULT_FROM_EMAIL or "staff@calendar.example"
    yield box
    server.stop()

import pytest
from msgspec.structs import replace


@pytest.fixture
def configure(settings):
    """Changes the installation's settings for one test."""

    def change(**values):
        settings.DOGDAYS = replace(settings.DOGDAYS, **values)

    return change

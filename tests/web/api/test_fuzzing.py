"""schemathesis over every operation of the OpenAPI description, valid and invalid input alike."""

import pytest
import schemathesis
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from dogdays.web.api import api
from dogdays.web.operators import access, rates
from tests.support.catalogue import make_events, make_listing
from tests.support.operators import handed

OPERATIONS = [
    (path, method) for path, methods in api.get_openapi_schema()["paths"].items() for method in methods
]


@pytest.mark.parametrize(("path", "method"), OPERATIONS)
def test_no_request_causes_a_server_error(live_server, monkeypatch, path, method):
    make_events(make_listing())
    source = handed()
    headers = {"Authorization": f"Bearer {access.new_token(source, timezone.now())}"}
    monkeypatch.setattr(rates, "UPLOADS_A_SOURCE", rates.UPLOADS_A_SOURCE._replace(most=10_000))
    schema = schemathesis.openapi.from_url(f"{live_server.url}/api/v1/openapi.json")
    answered = []

    @settings(derandomize=True, max_examples=50, deadline=None, suppress_health_check=list(HealthCheck))
    @given(st.one_of([schema[path][method].as_strategy(generation_mode=mode) for mode in GenerationMode]))
    def call(case):
        if "source_id" in path and len(answered) % 5:  # most must get past the token, to the readers
            case.path_parameters["source_id"] = source.pk
        response = case.call(headers=headers)
        answered.append(response.status_code)
        case.validate_response(response, checks=[not_a_server_error, response_schema_conformance])

    call()
    assert set(answered) - {401, 403}

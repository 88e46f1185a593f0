import io
import re

from django.core.management import call_command


def test_the_schema_is_valid_and_has_no_warning():
    schema = io.StringIO()
    call_command("spectacular", validate=True, fail_on_warn=True, stdout=schema)
    assert "/api/v1/batches/{id}/export.csv" in schema.getvalue()


def nested(value):
    yield value
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from nested(part)


def test_null_is_allowed_only_as_strict_validators_understand_it(client):
    """OpenAPI 3.0's own schema lets these slips pass, and Ajv does not."""
    parts = nested(client.get("/api/schema/").json())
    nullable = [part for part in parts if isinstance(part, dict) and "nullable" in part]
    assert nullable
    assert [part for part in nullable if "type" not in part] == []
    assert [part for part in nullable if None not in part.get("enum", [None])] == []


def test_the_example_in_each_schema_is_accepted(api):
    paths = api.get("/api/schema/", {"format": "json"}).json()["paths"]
    for path in ("/api/v1/boards/", "/api/v1/comparisons/"):
        [example] = paths[path]["post"]["requestBody"]["content"]["application/json"][
            "examples"
        ].values()
        assert api.submit(example["value"]).status_code == 202


def test_the_docs_page_loads_everything_from_this_site(client):
    addresses = re.findall(r'(?:src|href)="([^"]+)"', client.get("/api/docs/").text)
    assets = [address for address in addresses if address.startswith("/static/")]
    assert set(addresses) - set(assets) == {"/", "/api/schema/"}
    for asset in assets:
        reply = client.head(asset)
        assert reply.status_code == 200

import pytest

from dudo._web import limits

MATCH = {"bots": [{"name": "basic"}]}


@pytest.mark.parametrize("host", ["localhost:8000", "LOCALHOST", "127.0.0.1:9", "[::1]:8000"])
def test_loopback_names_are_served(client, host):
    response = client.get("/", headers={"Host": host, "Origin": f"http://{host}"})
    assert response.status_code == 200
    assert "default-src 'self'" in response.headers["content-security-policy"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example:8000"},
        {"Host": "localhost:8000@other.example"},
        {"Host": "other.example:8000", "Origin": "http://other.example:8000"},
        {"Host": ""},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_foreign_requests_are_refused(client, tmp_path, headers):
    assert client.get("/api/matches", headers=headers).status_code == 403
    assert client.post("/api/matches", json=MATCH, headers=headers).status_code == 403
    assert not list(tmp_path.iterdir())


def test_a_name_can_be_allowed(open_client):
    client = open_client(hosts=["Den.example"])
    assert client.get("/", headers={"Host": "den.example:8000"}).status_code == 200
    assert client.get("/", headers={"Host": "other.example:8000"}).status_code == 403


@pytest.mark.parametrize("declared", [True, False])
def test_a_large_request_is_refused(client, declared):
    body = b" " * (limits.REQUEST_BYTES + 1)
    response = client.post("/api/matches", content=body if declared else iter([body]))
    assert response.status_code == 413
    assert "65,536 bytes" in response.json()["error"]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"\xff",
        b"[" * 10_000,
        b'{"bots": [{"name": "basic"}], "name": "\\ud800"}',
        b'{"bots": [{"name": "\\ud800"}]}',
        b'{"bots": [{"name": "basic", "parameters": {"tolerance": NaN}}]}',
    ],
)
def test_a_garbled_request_gets_a_message(client, body):
    response = client.post(
        "/api/matches", content=body, headers={"Content-Type": "application/json"}
    )
    assert response.status_code == 400
    assert response.json()["error"]

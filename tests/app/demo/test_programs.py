"""The endpoints and tools, through the real clients."""

import asyncio
import json
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from huggingface_hub.utils import httpx

from modeling_memsum import load_classifier
from tests.readers.fictional import TEXT

gradio_client = pytest.importorskip("gradio_client")
mcp = pytest.importorskip("mcp")

FAULTS = [
    ({"text": " "}, "no text"),
    ({"text": TEXT, "focus": "gist"}, "focus must be"),
    ({"text": TEXT, "about": "what is it?"}, "must name a subject"),
    ({"text": TEXT, "num_sentences": 0}, "at least 1"),
    ({"text": [TEXT]}, "string"),
    ({"text": "a " * 5_000_001}, "over the limit"),
]


@pytest.fixture(scope="module")
def client(demo):
    client = gradio_client.Client(demo.local_url, verbose=False, analytics_enabled=False)
    yield client
    client.close()


@pytest.fixture
def ask_mcp(demo):
    from mcp.client.streamable_http import streamable_http_client

    async def ask(method, *arguments, path="gradio_api/mcp/"):
        async with (
            streamable_http_client(demo.local_url + path) as (read, write, _),
            mcp.ClientSession(read, write) as session,
        ):
            await session.initialize()
            return await getattr(session, method)(*arguments)

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one.
        yield lambda *args, **options: thread.submit(asyncio.run, ask(*args, **options)).result(60)


def test_gradio_client_gets_the_pipelines_results(demo, client, summarize):
    assert demo.local_url.startswith("http://127.0.0.1:") and not demo.analytics_enabled
    assert list(client.view_api(return_format="dict")["named_endpoints"]) == ["/summarize", "/classify"]
    brief = client.predict(TEXT, api_name="/summarize")
    assert [brief] == summarize(TEXT) and brief["holding"]
    options = {"focus": "overview", "num_sentences": 2}
    assert [client.predict(text=TEXT, **options, api_name="/summarize")] == summarize(TEXT, **options)
    assert [client.predict(TEXT, api_name="/classify")] == load_classifier()(TEXT)


def test_an_mcp_client_gets_them_as_json(ask_mcp, summarize):
    tools = ask_mcp("list_tools", path="gradio_api/mcp").tools
    assert [(tool.name, tool.inputSchema["required"]) for tool in tools] == [
        ("summarize", ["text"]),
        ("classify", ["text"]),
    ]
    for name, (expected,) in {"summarize": summarize(TEXT), "classify": load_classifier()(TEXT)}.items():
        result = ask_mcp("call_tool", name, {"text": TEXT})
        assert not result.isError and json.loads(result.content[0].text) == result.structuredContent == expected


def test_a_subject_is_looked_for(client, ask_mcp, summarize):
    (expected,) = summarize(TEXT, about="permits")
    assert expected["summary_text"] and [expected] != summarize(TEXT)
    assert client.predict(TEXT, about="permits", api_name="/summarize") == expected
    assert ask_mcp("call_tool", "summarize", {"text": TEXT, "about": "permits"}).structuredContent == expected


@pytest.mark.parametrize(("arguments", "message"), FAULTS, ids=[message for _, message in FAULTS])
def test_an_error_is_an_error(client, ask_mcp, arguments, message):
    with pytest.raises(gradio_client.exceptions.AppError, match=message):
        client.predict(**arguments, api_name="/summarize")
    result = ask_mcp("call_tool", "summarize", arguments)
    assert result.isError and message in result.content[0].text


def test_plain_http_gets_a_result_or_a_400(demo, summarize):
    def post(body):
        return httpx.post(f"{demo.local_url}summarize", content=json.dumps(body), timeout=60)

    assert [post({"text": TEXT, "max_words": 50}).json()] == summarize(TEXT, max_words=50)
    assert "?" in post({"text": "We hold that the \ud800 search was unreasonable."}).json()["summary_text"]
    for body, message in [*FAULTS, ([TEXT], "JSON object"), ({"path": "a.txt"}, "any of focus, about")]:
        reply = post(body)
        assert reply.status_code == 400 and message in reply.json()["error"]


@pytest.fixture
def addresses(tmp_path):
    """A file on the server, and a URL at which nobody may call."""
    (private := tmp_path / "sealed.txt").write_text(TEXT, encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield [str(private), f"http://127.0.0.1:{listener.getsockname()[1]}/opinion.txt"]
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.parametrize("tool", ["summarize", "classify"])
def test_a_tool_opens_no_path_or_url(demo, client, ask_mcp, addresses, tool):
    for address in addresses:
        with pytest.raises(gradio_client.exceptions.AppError, match="opens no file or URL"):
            client.predict(address, api_name=f"/{tool}")
        for text in (address, {"path": address, "meta": {"_type": "gradio.FileData"}}):
            assert ask_mcp("call_tool", tool, {"text": text}).isError
            assert httpx.post(demo.local_url + tool, json={"text": text}).status_code == 400


def test_gradios_own_routes_open_no_path_or_url(demo, addresses, tmp_path):
    api = f"{demo.local_url}gradio_api"
    (upload,) = httpx.post(f"{api}/upload", files={"files": ("a.txt", TEXT)}).json()
    (page,) = (index for index, event in demo.fns.items() if len(event.inputs) == 6)
    for address in [*addresses, upload + "/.." * 30 + addresses[0]]:
        file = {"path": address, "meta": {"_type": "gradio.FileData"}}
        replies = [
            httpx.get(f"{api}/file={address.replace('/..', '%2F..')}"),
            httpx.post(f"{api}/run/classify", json={"data": [file]}),
            httpx.post(f"{api}/call/v2/summarize", json={"text": TEXT, "about": [file]}),
            httpx.post(f"{api}/queue/join", json={"fn_index": page, "data": ["files", [file], "", "brief", "", 0]}),
        ]
        assert [(reply.status_code, "opens no file" in reply.text) for reply in replies] == 4 * [(403, True)]

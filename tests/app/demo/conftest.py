import socket

import pytest


@pytest.fixture(scope="module")
def port():
    """One of the system's choosing, so that two runs of the tests do not race for the default."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture(scope="module")
def demo(tmp_path_factory, port):
    pytest.importorskip("gradio")
    pytest.importorskip("mcp")
    from modeling_memsum.app.demo import serve

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRADIO_TEMP_DIR", str(tmp_path_factory.mktemp("uploads")))
        patch.setenv("NO_PROXY", "127.0.0.1")
        running = serve(port=port, block=False)
        yield running
        running.close()

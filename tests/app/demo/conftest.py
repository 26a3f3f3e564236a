import pytest


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    pytest.importorskip("gradio")
    pytest.importorskip("mcp")
    from modeling_memsum.app.demo import serve

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRADIO_TEMP_DIR", str(tmp_path_factory.mktemp("uploads")))
        patch.setenv("NO_PROXY", "127.0.0.1")
        running = serve(block=False)
        yield running
        running.close()

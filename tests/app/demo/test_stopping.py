import os
import signal
import subprocess
import sys

import pytest

pytest.importorskip("gradio")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=lambda ending: ending.name)
def test_uploads_are_deleted_when_the_demo_is_stopped(tmp_path, port, ending):
    from huggingface_hub.utils import httpx

    command = [sys.executable, "-u", "-m", "modeling_memsum.app", "serve", "--port", str(port)]
    with subprocess.Popen(
        command,
        env=os.environ | {"GRADIO_TEMP_DIR": str(tmp_path)},
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(ending, signal.SIG_DFL),
    ) as demo:
        try:
            assert any(b"Running on" in line for line in demo.stdout)
            upload = {"files": ("sealed.txt", b"The appeal is dismissed.")}
            httpx.post(f"http://127.0.0.1:{port}/gradio_api/upload", files=upload, trust_env=False, timeout=60)
            assert list(tmp_path.rglob("sealed.txt"))
            demo.send_signal(ending)
            demo.wait(60)
        finally:
            demo.kill()
    assert not any(path.is_file() for path in tmp_path.rglob("*"))

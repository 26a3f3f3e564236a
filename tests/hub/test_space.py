from threading import Thread

import pytest
from huggingface_hub import constants

from model_cards import publish
from tests.hub.loopback_hub import WRITE_TOKEN, Handler, LoopbackHub, Refusal


def test_a_space_without_a_paid_plan_is_not_blamed_on_the_token(monkeypatch):
    def create(self):
        raise Refusal(402, "Payment required", "")

    monkeypatch.setattr(Handler, "create", create)
    monkeypatch.setenv("HF_TOKEN", WRITE_TOKEN)
    with LoopbackHub() as hub:
        Thread(target=hub.serve_forever, daemon=True).start()
        monkeypatch.setattr(constants, "ENDPOINT", hub.url)
        with pytest.raises(SystemExit, match="paid plan") as refusal:
            publish.main(["demo", "user/demo"])
        hub.shutdown()
    assert "token" not in str(refusal.value) and "retry" not in str(refusal.value)

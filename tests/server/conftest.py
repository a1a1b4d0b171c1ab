import os

import pytest


@pytest.fixture(autouse=True)
def no_proxy_of_the_machines(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)

import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("URLAB_CACHE", str(tmp_path_factory.getbasetemp() / "cache"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs the `urlab` script that the wheel installed."""

    def run(line, status=0):
        script = Path(sys.executable).with_name("urlab")
        done = subprocess.run([script, *line.split()], capture_output=True, text=True, check=False)
        assert done.returncode == status, done.stderr
        return json.loads(done.stdout) if "--json" in line else done

    return run

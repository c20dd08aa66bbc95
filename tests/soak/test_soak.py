import re
import subprocess
import sys
from pathlib import Path


def test_a_short_soak_loses_and_doubles_nothing():
    command = [sys.executable, "-m", "tests.soak", "--kills", "10"]
    root = Path(__file__).parents[2]
    result = subprocess.run(command, cwd=root, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stdout + result.stderr
    for measured in ("actions acknowledged", "48-hour checks", "volleys"):
        assert re.search(rf"[1-9][0-9,]* {measured}", result.stdout), result.stdout

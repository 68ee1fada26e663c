"""The server keeps a player's table for the tab that names itself, and for nobody else."""

import json
import re
import subprocess

from websockets.sync.client import connect


def test_only_the_same_tab_finds_its_tree_again(tengen):
    def visits(tab):
        query = f"game=go&player=zero&lines=64&time_ms=200{tab}"
        with connect(f"ws://{host}/api/think?{query}", proxy=None) as socket:
            report = next(message for message in map(json.loads, socket) if "seconds" in message)["report"]
        return sum(line["visits"] for line in report["lines"]) - report["nodes"]

    with subprocess.Popen(
        [tengen.binary, "serve", "--port", "0", "--no-open"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            host = re.search(r"http://([^/]+)", server.stdout.readline())[1]
            is_inherited = [visits(tab) >= 0 for tab in ["", "", "&tab=1", "&tab=1", "&tab=2", "&tab=1"]]
        finally:
            server.kill()
    assert is_inherited == [False, False, False, True, False, False]

"""A program that stands in for the user's agent, and a rule in free words with the guard that holds it."""

import json
import os
import shlex
import sys
import time
from pathlib import Path

RULES = "# Shop\n\nReleases are cut by the pipeline. We don't publish from our own machines.\n"
WAIT = "wait"
"""In place of an answer: it starts a child, records both processes, and never answers."""


def block(name="no-publish", source="AGENTS.md::We don't publish from our own", run="npm publish", allows="npm pack"):
    lines = ['message = "Leave that to the pipeline."', f"source = {json.dumps(source)}", "[[command]]"]
    lines += [f'run = "{run}"', "[examples]", f'stops = ["{run}"]', f'allows = ["{allows}"]']
    return "\n".join([f"```toml {name}", *lines, "```\n"])


class ScriptedAgent:
    """Gives these answers in turn, and then the last one again."""

    def __init__(self, folder, *answers):
        self._script = folder / "agent.json"
        self._script.write_text(json.dumps({"answers": answers, "requests": []}))
        self.command = shlex.join([sys.executable, "-I", __file__, str(self._script)])
        self.flags = "--with-command", self.command

    @property
    def requests(self):
        return json.loads(self._script.read_text())["requests"]

    @property
    def prompts(self):
        return [request["prompt"] for request in self.requests]


def _answer(file):
    script = json.loads(file.read_text())
    answer = script["answers"][min(len(script["requests"]), len(script["answers"]) - 1)]
    request = {"prompt": sys.stdin.read(), "folder": os.getcwd(), "files": os.listdir(), "arguments": sys.argv[2:]}
    if answer == WAIT:
        request["processes"] = [os.getpid(), os.spawnlp(os.P_NOWAIT, "sleep", "sleep", "600")]
    script["requests"].append(request)
    file.with_suffix(".new").write_text(json.dumps(script))
    file.with_suffix(".new").replace(file)
    time.sleep(600 if answer == WAIT else 0)
    print(answer)


if __name__ == "__main__":
    _answer(Path(sys.argv[1]))

"""One session of an agent, with the events around each call. No command is run: its result is made up."""

import io
import json
import sys
from contextlib import redirect_stdout
from itertools import count
from pathlib import Path
from unittest.mock import patch

from memory_backlog.hook.main import run
from tests.support.calls import command, event, read_answer

STEP = '[[step]]\nrun = "make test"\nbefore = ["git commit", "git push", "finish"]\npaths = "src/"\n'
COMMIT = "git commit -am x"

_ids = count()


def result_fields(agent, result):
    """What each agent says after a command that `succeeded`, `failed`, or went to the `background`."""
    if agent == "claude":
        failure = {"hook_event_name": "PostToolUseFailure", "error": "Exit code 3\nout"}
        response = {"stdout": "out"} | ({"backgroundTaskId": "b1"} if result == "background" else {})
        return failure if result == "failed" else {"hook_event_name": "PostToolUse", "tool_response": response}
    if agent == "copilot":
        end = f"out\n<shellId: 0 completed with exit code {3 * (result == 'failed')}>"
        text = "<command started in background with shellId: 2>" if result == "background" else end
        return {
            "hook_event_name": "PostToolUse",
            "tool_result": {"result_type": "success", "text_result_for_llm": text},
        }
    if agent == "gemini":
        end = "Output: out\n" + "Exit Code: 3\n" * (result == "failed") + "Process Group PGID: 40"
        text = "Command moved to background (PID: 62)." if result == "background" else end
        response = {"llmContent": f"<untrusted_context>\n{text}\n</untrusted_context>"}
        return {"hook_event_name": "AfterTool", "tool_response": response}
    return {"hook_event_name": "PostToolUse", "tool_response": "out"}


class Session:
    def __init__(self, agent="claude"):
        self.agent, self.id = agent, f"session-{next(_ids)}"
        self.transcript = Path.home() / f"{self.id}.jsonl"

    def tell(self, event):
        flags = ["--agent", self.agent] if self.agent in ("codex", "gemini") else []
        stdin = io.TextIOWrapper(io.BytesIO(json.dumps(event).encode()))
        with patch.object(sys, "stdin", stdin), redirect_stdout(io.StringIO()) as printed:
            run(flags)
        assert "no guard was applied" not in printed.getvalue()
        return printed.getvalue()

    def tries(self, text, **fields):
        self.call = command(text, self.agent, **{"session_id": self.id} | fields)
        return read_answer(self.tell(self.call), self.agent)

    def ends(self, result="succeeded", call=None, **fields):
        call = (call or self.call) | fields
        if self.agent == "codex":
            item = {"type": "CommandExecution", "id": call["tool_use_id"], "exit_code": 3 * (result == "failed")}
            with self.transcript.open("a") as file:
                print(json.dumps({"payload": {"type": "item_completed", "item": item}}), file=file)
        later = {"timestamp": f"later-{next(_ids)}"} if "timestamp" in call else {}
        after = call | later | result_fields(self.agent, result) | {"transcript_path": str(self.transcript)}
        assert self.tell(after) == ""

    def runs(self, text, result="succeeded", **fields):
        assert self.tries(text, **fields).decision is None
        self.ends(result)

    def writes(self, path, text, **fields):
        patch_text = f"*** Begin Patch\n*** Add File: {path}\n+{text}\n*** End Patch"
        tool, given = {"codex": ("apply_patch", {"command": patch_text})}.get(self.agent) or (
            "write_file" if self.agent == "gemini" else "Write",
            {"file_path": str(path), "content": text},
        )
        assert self.tell(event(tool, given, self.agent, **{"session_id": self.id} | fields)) == ""
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(text)

    def finishes(self, **fields):
        """What the model is sent back with, or None."""
        stop = {"hook_event_name": "AfterAgent" if self.agent == "gemini" else "Stop", "cwd": str(Path.cwd())}
        time = {"timestamp": f"stop-{next(_ids)}"} if self.agent in ("copilot", "gemini") else {}
        reply = json.loads(self.tell(stop | time | {"session_id": self.id} | fields) or "{}")
        return reply["reason"] if reply.get("decision") == "block" else None

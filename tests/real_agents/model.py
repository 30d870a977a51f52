"""A stand-in for Anthropic's, OpenAI's and Google's model servers, which makes the tool calls of a script.

A string in a script is a final reply, so what follows it is played only if a hook sends the model back to work.

`{memory}` in a call stands for the memory folder that Claude Code announced. To script a subagent, put `SCRIPT:name`
in its prompt, and pass `scripts={"name": calls}` to the client.
"""

import json
import re
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler
from typing import Any, ClassVar

Call = tuple[str, Any] | str
Json = dict[str, Any]

DONE = "Done."


class ScriptedModel(BaseHTTPRequestHandler):
    """Answers a conversation that holds N tool results and replies with call N of the script that its prompt names."""

    scripts: ClassVar[dict[str, list[Call]]] = {}
    results: ClassVar[dict[str, list[str]]] = {}
    requests: ClassVar[list[Json]] = []
    expects_tools = True

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        route = re.search(r"(messages|responses|streamGenerateContent)(\?|$)", self.path)
        if not route:
            self.send_error(404)
            return
        self.requests.append(body)
        speak = {"messages": _anthropic, "responses": _openai, "streamGenerateContent": _google}[route[1]]
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in speak(self._next_call(body), f"call_{len(self.requests)}"):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())

    def _next_call(self, body: Json) -> Call:
        turns = body.get("messages") or body.get("input") or body.get("contents")
        named = re.search(r"SCRIPT:(\w+)", json.dumps(turns))
        has_tools = body.get("tools") or turns[0].get("type") == "additional_tools"
        if not named or (self.expects_tools and not has_tools):  # a side request, for a title or the like
            return DONE
        results = self.results[named[1]] = list(_results(turns))
        remaining = self.scripts[named[1]][len(results) + sum(map(_is_reply, turns)) :]
        folder = re.search(r"memory(?: system)? at `([^`]+?)/?`", json.dumps(body))
        call = json.dumps(remaining[0] if remaining else DONE)
        return json.loads(call.replace("{memory}", folder[1]) if folder else call)

    def log_message(self, *_: Any) -> None:
        pass


def _is_reply(turn: Json) -> bool:
    if turn.get("role") not in ("assistant", "model"):
        return False
    content = turn.get("content") or turn.get("parts") or []
    return isinstance(content, str) or any("text" in part for part in content)


def _results(node: Any) -> Iterator[str]:
    if isinstance(node, list):
        for item in node:
            yield from _results(item)
    elif isinstance(node, dict):
        if "functionResponse" in node:
            yield _text(list(node["functionResponse"]["response"].values()))
        elif node.get("type") in ("tool_result", "function_call_output", "custom_tool_call_output"):
            yield _text(node.get("content", node.get("output", "")))
        else:
            yield from _results(node.get("content") or node.get("parts"))


def _text(value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(map(_text, value))
    return str(value.get("text", value) if isinstance(value, dict) else value)


def _anthropic(call: Call, id: str) -> list[Json]:
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": call}
    if not isinstance(call, str):
        block = {"type": "tool_use", "id": f"toolu_{id}", "name": call[0], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call[1])}
    stop = "end_turn" if isinstance(call, str) else "tool_use"
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{id}", "type": "message", "role": "assistant", "model": "mock", "content": []}
    return [
        {"type": "message_start", "message": message | {"usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": usage},
        {"type": "message_stop"},
    ]


def _openai(call: Call, id: str) -> list[Json]:
    item: Json = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": call}]}
    if not isinstance(call, str):
        namespace, _, name = call[0].rpartition(".")
        item = {"call_id": id, "name": name} | ({"namespace": namespace} if namespace else {})
        if isinstance(call[1], str):
            item |= {"type": "custom_tool_call", "input": call[1]}
        else:
            item |= {"type": "function_call", "arguments": json.dumps(call[1])}
    return [
        {"type": "response.created", "response": {"id": id}},
        {"type": "response.output_item.done", "output_index": 0, "item": item},
        {"type": "response.completed", "response": {"id": id, "status": "completed", "output": [item]}},
    ]


def _google(call: Call, id: str) -> list[Json]:
    part = {"text": call} if isinstance(call, str) else {"functionCall": {"id": id, "name": call[0], "args": call[1]}}
    return [{"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}]

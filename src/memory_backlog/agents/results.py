"""How a shell command ended, as each agent tells it after the command. A result that cannot be read is a success."""

from __future__ import annotations

from memory_backlog.agents.tools import text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from memory_backlog.agents.agent import Json
    from memory_backlog.guards.steps import Result

_TRANSCRIPT_TAIL = 16 << 20


def of_claude(event: Json) -> Result:
    response = event.get("tool_response")
    response = response if isinstance(response, dict) else {}
    if response.get("backgroundTaskId") or response.get("interrupted") or event.get("is_interrupt"):
        return "unfinished"
    if event.get("hook_event_name") == "PostToolUseFailure":
        return "unfinished" if "Command timed out" in text_of(event, "error")[:100] else "failed"
    return "failed" if response.get("returnCodeInterpretation") else "succeeded"  # it takes grep's 1 for a success


def of_copilot(event: Json) -> Result:
    """The last line is such as `<shellId: 1 completed with exit code 3>`. `result_type` says success all the same."""
    last = text_of(event.get("tool_result"), "text_result_for_llm").rstrip().rpartition("\n")[2]
    status = last[last.rfind("<") :] if last.endswith(">") else ""
    if "exit code " in status:
        return "succeeded" if status.endswith("exit code 0>") else "failed"
    if "background" in status or "still running" in status:
        return "unfinished"
    has_failed = event.get("error") or text_of(event.get("tool_result"), "result_type") not in ("", "success")
    return "failed" if has_failed else "succeeded"


def of_gemini(event: Json) -> Result:
    """After the output come lines such as `Exit Code: 3`, and a success has none of those."""
    response = event.get("tool_response")
    text = (
        text_of(response, "llmContent").strip().removeprefix("<untrusted_context>").removesuffix("</untrusted_context>")
    )
    if text.lstrip().startswith(("Command moved to background", "Command is running in background", "Command was ")):
        return "unfinished"  # or was cancelled, by the user or for its time
    for line in reversed(text.strip().split("\n")):
        if line.startswith(("Exit Code: ", "Signal: ")) and line not in ("Exit Code: 0", "Signal: (none)"):
            return "failed"
        if not line.startswith(("Process Group PGID: ", "Background PIDs: ", "Signal: ")):
            break
    return "failed" if isinstance(response, dict) and response.get("error") else "succeeded"


def of_codex(event: Json) -> Result:
    """The event has no exit code. The transcript has, in the line that ends the call's item."""
    import json
    import os

    call_id, path = text_of(event, "tool_use_id"), text_of(event, "transcript_path")
    try:
        with open(path if os.path.isfile(path) else "", "rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - _TRANSCRIPT_TAIL))
            lines = [line for line in file if b'"CommandExecution"' in line and call_id.encode() in line]
    except (OSError, ValueError):
        lines = []
    for line in reversed(lines):
        try:
            item = json.loads(line)["payload"]["item"]
            if item["id"] == call_id and item["exit_code"] is not None:
                return "failed" if item["exit_code"] else "succeeded"
        except (ValueError, LookupError, TypeError, RecursionError):
            continue
    return "succeeded"

"""How a command ended, in the forms that the whole sessions in tests/hook do not show."""

import pytest

from memory_backlog.agents.registry import AGENTS


def gemini(text):
    return {"tool_response": {"llmContent": f"<untrusted_context>\n{text}\n</untrusted_context>"}}


def copilot(text):
    return {"tool_result": {"result_type": "success", "text_result_for_llm": text}}


@pytest.mark.parametrize(
    ("agent", "event", "result"),
    [
        ("claude", {"tool_response": {"returnCodeInterpretation": "No matches found"}}, "failed"),
        ("claude", {"tool_response": {"interrupted": True}}, "unfinished"),
        ("claude", {"hook_event_name": "PostToolUseFailure", "is_interrupt": True}, "unfinished"),
        (
            "copilot",
            copilot("<shellId: 0 completed with exit code 0>\n<shellId: 1 completed with exit code 10>"),
            "failed",
        ),
        ("copilot", copilot("exit code 3>\n<shellId: 1 completed with exit code 0>"), "succeeded"),
        ("copilot", copilot("out\n<command with shellId: 0 is still running after 30 seconds>"), "unfinished"),
        ("gemini", gemini("Output: a\nExit Code: 3\nb\nProcess Group PGID: 4"), "succeeded"),
        ("gemini", gemini("Output: a\nSignal: 9\nProcess Group PGID: 4"), "failed"),
        ("gemini", gemini("Command was automatically cancelled because it exceeded the timeout"), "unfinished"),
        *((agent, {"tool_response": 5, "tool_result": [], "transcript_path": "\0"}, "succeeded") for agent in AGENTS),
    ],
)
def test_a_result_is_read_where_the_agent_puts_it(agent, event, result):
    assert AGENTS[agent].result(event) == result

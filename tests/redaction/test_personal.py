"""What is private without being a credential: home folders, emails and sessions."""

import pytest

from memory_backlog.redaction import Rules, find, redact
from tests.redaction.made_up import noise, uuid


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/Users/dana/code/x.py", "~/code/x.py"),
        ("/Users/Dana Müller/code", "~/code"),
        (r"/Users/dana\ smith/code", "~/code"),
        ("/home/dana.smith.", "~."),
        ("/home/dana and src/x", "~ and src/x"),
        ("PATH=/bin:/home/dana/bin", "PATH=/bin:~/bin"),
        ("-I/home/dana/include", "-I~/include"),
        ("/var/home/dana/x", "~/x"),
        ("경로는/home/dana에서", "경로는~에서"),
        ("file:///Users/dana/x", "file://~/x"),
        ("file:///C:/Users/Dana%20Smith/x", "file://~/x"),
        (r"C:\Users\dana\src", r"~\src"),
        (r"c:\users\dana smith\src", r"~\src"),
        (r"C:\Users\Dana Müller.", "~."),
        (r"C:\Users\dana or D:\x", r"~ or D:\x"),
        (r"C:\\Users\\dana\\src", r"~\\src"),
        (r"C:\Users\田中\src", r"~\src"),
        ("D:/USERS/dana/src", "~/src"),
        ("/mnt/c/Users/dana/src", "~/src"),
        ("/c/Users/dana/src", "~/src"),
        (r"\\wsl$\Ubuntu\home\dana\src", r"~\src"),
        ("~/.claude/projects/-Users-dana-work-app/memory", "~/.claude/projects/~-work-app/memory"),
        ("projects/-Users-dana-smith-code-app", "projects/~-code-app"),
        ("`-home-dana-app`", "`~-app`"),
        ("projects/C--Users-dana-app", "projects/~-app"),
    ],
)
def test_a_home_folder_becomes_a_tilde(path, expected):
    assert redact(f"Open {path} now") == f"Open {expected} now"


@pytest.mark.parametrize(
    "address", ["dana@corp-mail.io", "d.o'neil+x@mail.corp.co.uk", "123@163.com", "josé@bücher.de", "a@notexample.com"]
)
@pytest.mark.parametrize("frame", ["§.", "<§>", "담당자는§입니다", "_§_", "(mailto:§)", "'§'", "Ask §: she knows"])
def test_an_email_goes(frame, address):
    assert redact(frame.replace("§", address)) == frame.replace("§", "[redacted email]")


@pytest.mark.parametrize("address", ["a@example.com", "a@mail.Example.org", "NoReply@corp.io", "bot@hydraflow.local"])
def test_an_allowed_email_stays(address):
    assert redact(address) == address


def test_a_users_allowed_emails_replace_the_defaults():
    assert redact("a@corp.io b@example.com", Rules(allow_emails=("*@CORP.io",))) == "a@corp.io [redacted email]"


@pytest.mark.parametrize(
    "frame",
    [
        "originSessionId: §",
        '{"session_id": "§"}',
        "In session § we agreed.",
        "claude --resume §",
        "§.jsonl",
        "~/.claude/todos/§-agent.json",
        "セッション§で",
    ],
)
def test_a_session_id_goes(frame):
    assert redact(frame.replace("§", uuid())) == frame.replace("§", "[redacted session id]")


@pytest.mark.parametrize("url", [f"https://claude.ai/code/session_{noise(24)}", f"https://chatgpt.com/c/{uuid()}"])
def test_a_session_url_goes(url):
    assert redact(f"See {url}.") == "See [redacted session URL]."


def test_none_of_them_is_a_credential():
    findings = find(f"/home/dana dana@corp.io session_{noise(24)} sessionId={uuid()}")
    assert [found.kind for found in findings] == ["home folder", "email", "session id", "session id"]
    assert not any(found.is_credential for found in findings)

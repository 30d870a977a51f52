from tests.support.memories import set_personal


def test_it_works_outside_a_repository_and_keeps_every_other_byte(home, run, monkeypatch):
    monkeypatch.chdir(home)
    assert run("redact", stdin="\ufeff메일 sam@corp.io\r\nend").out == "\ufeff메일 [redacted email]\r\nend"


def test_it_uses_the_projects_rules_and_the_persons(repo, run):
    repo.write(".memory-backlog.toml", '[redaction]\nallow_emails = ["*@corp.io"]\n')
    set_personal('[redaction]\npatterns = ["Initech"]\n')
    assert run("redact", stdin="sam@corp.io at Initech").out == "sam@corp.io at [redacted private text]"


def test_text_that_is_not_utf8_is_refused_whole(repo, run):
    ran = run("redact", stdin="sam@corp.io".encode("utf-16"), code=1)
    assert ran.out == ""
    assert "not UTF-8" in ran.err

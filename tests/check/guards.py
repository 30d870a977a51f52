"""Guard files for the tests of `check`."""

GUARDS = ".memory-backlog/guards"

NO_PRINT = r"""
message = "Use the logger."
[[file]]
paths = ["src/**", "*.md"]
adds = 'print\('
[examples]
stops = [{ path = "src/a.py", adds = "print(1)" }]
allows = [{ path = "src/a.py", adds = "log(1)" }]
"""

NO_TRAILER = """
message = "Leave the trailer out."
[[commit]]
text = '^Made-By:'
[examples]
stops = [{ commit = "Made-By: me" }]
allows = [{ commit = "Fix" }]
"""

FROZEN = """
message = "Add a new migration."
action = "ask"
[[file]]
paths = "migrations/"
on = ["change", "delete"]
[examples]
stops = [{ path = "migrations/1.sql" }]
allows = [{ path = "migrations/2.sql", on = "create" }]
"""

TOGETHER = """
message = "Describe it."
[[file]]
paths = "api.yml"
unless_changed = "docs/"
[examples]
stops = [{ path = "api.yml" }]
allows = [[{ path = "api.yml" }, { path = "docs/api.md" }]]
"""

"""Which files agents load their instructions from. The guard hook asks too, so this imports nothing."""

AGENTS_MD, CLAUDE_MD, GEMINI_MD = "AGENTS.md", "CLAUDE.md", "GEMINI.md"
CODEX_OVERRIDE = "AGENTS.override.md"
"""Codex reads this in place of the `AGENTS.md` beside it."""

PLACES = (
    AGENTS_MD,
    CODEX_OVERRIDE,
    CLAUDE_MD,
    "CLAUDE.local.md",
    ".claude/CLAUDE.md",
    ".claude/rules",
    GEMINI_MD,
    ".github/copilot-instructions.md",
    ".github/instructions",
    ".cursor/rules",
    ".cursorrules",
    ".windsurf/rules",
    ".windsurfrules",
    ".clinerules",
)
"""Files, and folders of them. Each may be at the repository's root or in any folder."""


def is_instruction_file(path: str) -> bool:
    """`path` has forward slashes. Case counts, since `docs/agents.md` is only a page about agents."""
    return any(f"/{place}/" in f"/{path}/" for place in PLACES)

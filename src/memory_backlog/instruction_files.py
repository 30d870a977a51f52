"""Which files agents load their instructions from. The guard hook asks too, so this imports nothing."""

AGENTS_MD, CLAUDE_MD, GEMINI_MD = "AGENTS.md", "CLAUDE.md", "GEMINI.md"
CLAUDE_LOCAL = "CLAUDE.local.md"
CODEX_OVERRIDE = "AGENTS.override.md"
"""Codex reads this in place of the `AGENTS.md` beside it."""

PLACES = (
    AGENTS_MD,
    CODEX_OVERRIDE,
    CLAUDE_MD,
    CLAUDE_LOCAL,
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
PERSONAL_PLACES = {
    "claude": (CLAUDE_MD, "rules"),
    "codex": (AGENTS_MD, CODEX_OVERRIDE),
    "gemini": (GEMINI_MD,),
    "copilot": ("copilot-instructions.md", "instructions"),
}
"""The same for all of one person's projects, in the folder of that agent's settings."""


def is_instruction_file(path: str) -> bool:
    """`path` has forward slashes. Case counts, since `docs/agents.md` is only a page about agents."""
    return any(f"/{place}/" in f"/{path}/" for place in PLACES)

"""From a path that a rule quotes to a gitignore pattern."""

import re

# `config.timeout` and `.only` are code, and `.pyc` is a kind of file. So a name with no folder has to look like these.
_FILE = (
    r".*\*.*|\.(?:env|git|venv|idea|next|[\w-]{5}).*|\w*(?:file|LICENSE)|node_modules"
    r"|.+\.(?:c|cfg|conf|cpp|cs|css|csv|dart|db|go|gradle|graphql|h|html|ini|java|js|json|jsx|kt|lock|lockb|md|mjs|mod"
    r"|nix|pbxproj|pem|php|plist|prisma|properties|proto|py|rb|rs|sh|sql|sum|swift|tf|tfstate|tfvars|toml|ts|tsx|txt"
    r"|xcodeproj|xml|yaml|yml)"
)
_IN_MANY_FOLDERS = r"[\w-]+\.md"  # The rule's `README.md` is the one beside it.


def pattern_for(span: str, folder: str) -> str | None:
    """None unless the span is a path in the repository. `folder` is the instruction file's, such as "web/" or ""."""
    path = span.removeprefix("./")
    if not re.fullmatch(r"[\w.*][\w.*@/-]*", path) or ".." in path or not re.search(r"\w", path):
        return None
    if "migrat" in path:  # A new file there is mostly what the rule wants.
        return None
    folder = re.sub(r"([\\[?]|^[!#])", r"\\\1", folder)  # as in `app/[id]/`
    if "/" in path or path != span or re.fullmatch(_IN_MANY_FOLDERS, path):
        path = path if path.startswith(folder) else folder + path
        return path if "/" in path.rstrip("/") else f"/{path}"  # `docs/` is the one at the root
    if not re.fullmatch(_FILE, path):
        return None
    return f"{folder}**/{path}" if folder else path


def example_path(pattern: str) -> str:
    """A file that fits the pattern."""
    path = re.sub(r"\*+", "example", pattern.replace("**/", "").replace("\\", "")).lstrip("/")
    return f"{path}example" if path.endswith("/") else path

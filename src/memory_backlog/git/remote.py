"""Git addresses, and which of them are GitHub's."""

import re
from urllib.parse import urlsplit

_ADDRESS = re.compile(
    r"(?:(?:https?|ssh|git)://(?:[^/]*@)?(?P<host>[^/:]+)(?::\d+)?/|(?:[^/@]+@)?(?P<ssh_host>[^/:]+):/?)"
    r"(?P<repo>[\w.-]+/[\w.-]+?)(?:\.git)?/?"
)


def web_url(api_url: str) -> str:
    """`https://api.github.com` gives `https://github.com`, and an Enterprise Server's `/api/v3` is dropped."""
    url = urlsplit(api_url)
    return f"{url.scheme}://{url.netloc if url.path else url.netloc.removeprefix('api.')}"


def web_host(api_url: str) -> str:
    return urlsplit(web_url(api_url)).hostname or ""


def github_repo(address: str, api_url: str) -> str | None:
    """The `owner/name` in a remote's address, if its host is github.com or that of `api_url`."""
    if not (match := _ADDRESS.fullmatch(address)):
        return None
    host = (match["host"] or match["ssh_host"]).lower().removeprefix("ssh.").removeprefix("www.")
    return match["repo"] if host in ("github.com", web_host(api_url)) else None


def clone_url(repo: str, api_url: str, git_url: str | None) -> str:
    return (git_url or f"{web_url(api_url)}/{{repo}}.git").replace("{repo}", repo)

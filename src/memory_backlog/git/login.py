"""Making git sign in with our token and no other, while the token stays out of arguments and files."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from urllib.parse import urlsplit

_TOKEN_VARIABLE = "MEMORY_BACKLOG_GIT_PASSWORD"
# `printf` is built into the shell, so the token is in no process's arguments.
_HELPER = (
    f"""!f() {{ test "$1" != get || printf 'username=x-access-token\\npassword=%s\\n' "${_TOKEN_VARIABLE}"; }}; f"""
)

Setting = tuple[str, str]
"""A key of git's configuration, and its value."""


@dataclass(frozen=True, slots=True)
class Login:
    """The token, and the repository's address. Only the host of that address is given the token."""

    url: str
    token: Callable[[], str]
    is_new: Callable[[], bool] = lambda: False
    """Whether the token was made moments ago, so that the server may not know it yet."""

    @property
    def site(self) -> str | None:
        """Such as `https://github.com`. None for SSH and for local paths, which take no token."""
        url = urlsplit(self.url)
        return f"{url.scheme}://{url.netloc}" if url.scheme in ("http", "https") else None

    def environment(self) -> dict[str, str]:
        return {_TOKEN_VARIABLE: self.token()}

    def helper(self) -> list[Setting]:
        """The empty value drops the user's own helpers, which would store the token."""
        return [(f"credential.{self.site}.helper", value) for value in ("", _HELPER)] if self.site else []

    def without_other_logins(self, headers: Iterable[Setting]) -> list[Setting]:
        """Settings that cancel each `Authorization` among the user's `extraheader` settings, and keep the rest.

        `actions/checkout` leaves its own token in such a header, and git sends that in place of asking a helper.
        """
        scopes = ((key.removeprefix("http.").removesuffix("extraheader").rstrip("./"), value) for key, value in headers)
        sent = [value for scope, value in scopes if self.url.lower().startswith(scope.lower())]
        kept = [value for value in sent if not value.lower().startswith("authorization:")]
        if kept == sent:
            return []
        # Git ignores a key that fits the address less closely than an earlier one, and origin may lack `.git`.
        addresses = self.site, self.url.removesuffix(".git"), self.url
        return [(f"http.{address}.extraheader", value) for address in addresses for value in ("", *kept)]

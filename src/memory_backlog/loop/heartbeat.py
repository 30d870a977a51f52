"""Telling a monitor that a run went well. The monitor raises the alarm when it hears nothing."""

from concurrent.futures import Future
from threading import Thread
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from memory_backlog.logs import log


def ping(url: str, timeout: float) -> None:
    """Never fails, and never takes longer than `timeout`. The address is a secret, so no error's text is logged."""
    sent: Future[None] = Future()

    def send() -> None:
        try:  # not with requests, which would add a login from ~/.netrc
            urlopen(Request(url, headers={"User-Agent": "memory-backlog"}), timeout=timeout).close()
            sent.set_result(None)
        except Exception as error:
            sent.set_exception(error)

    Thread(target=send, daemon=True).start()  # a socket's timeout does not bound a slow look-up or a dripping answer
    try:
        sent.result(timeout)
    except HTTPError as error:
        error.close()
        _warn(f"heartbeat_url answered {error.code}; check the address")
    except TimeoutError:
        _warn("heartbeat_url did not answer in time")
    except Exception:
        _warn("heartbeat_url cannot be reached; check the address and the network")


def _warn(reason: str) -> None:
    log("heartbeat", "warning", reason=reason)

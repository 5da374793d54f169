"""GitHub's REST API, for one repository."""

from collections.abc import Iterator, Mapping
from time import sleep, time
from typing import Any

import requests
from requests.adapters import HTTPAdapter, Retry

from gate.integrations.ci.events import field
from gate.support.errors import GateError
from gate.support.text import counted
from gate.support.version import VERSION

_SECONDS = 30
_MOST_PAGES = 200
_PATIENCE = 600  # seconds that one job waits for rate limits; the workflows allow it more
_MINUTE = 60


class ApiError(GateError):
    """A request to GitHub that failed, with its HTTP status if it had one."""

    def __init__(self, status: int | None, message: str) -> None:
        super().__init__(message)
        self.status = status


class RateLimitError(ApiError):
    """A rate limit that outlasts the job's patience. It says nothing of the job's access."""


class Api:
    """A client of GitHub's REST API for one repository."""

    def __init__(self, url: str, repository: str, token: str) -> None:
        self._root = url.rstrip("/")
        self._repository = f"{self._root}/repos/{repository}"
        self.owner = repository.partition("/")[0]
        self._token = token
        self._patience: float = _PATIENCE
        self._resume_at = 0.0

    def pause(self, seconds: float) -> None:
        sleep(seconds)

    def get(self, path: str) -> Any:
        return _json(self._send("GET", f"{self._repository}/{path}"))

    def each(self, path: str, within: str | None = None, **query: str) -> Iterator[Any]:
        """Every item of a list, page after page."""
        url: str | None = f"{self._repository}/{path}"
        parameters: Mapping[str, str] | None = {**query, "per_page": "100"}
        for _ in range(_MOST_PAGES):
            if url is None:
                return
            if not url.startswith(f"{self._root}/"):  # the token goes nowhere else
                raise ApiError(None, f"GitHub's next page of {path} is on another server")
            answer = self._send("GET", url, params=parameters)
            items = field(_json(answer), within) if within else _json(answer)
            if not isinstance(items, list):
                raise ApiError(None, f"GitHub did not answer with a list of {path}; run it again")
            yield from items
            url, parameters = answer.links.get("next", {}).get("url"), None
        raise ApiError(None, f"{path} has over {_MOST_PAGES} pages")

    def download(self, path: str, most_bytes: int) -> bytes:
        """GitHub redirects to its storage, and `requests` sends no token on to another host."""
        data = bytearray()
        try:
            with self._send("GET", f"{self._repository}/{path}", stream=True) as answer:
                for chunk in answer.iter_content(1 << 16):
                    data += chunk
                    if len(data) > most_bytes:
                        raise ApiError(None, f"{path} is over {most_bytes:,} bytes")
        except requests.RequestException as error:
            raise ApiError(
                None, f"GitHub's answer to {path} was cut short; run it again"
            ) from error
        return bytes(data)

    def write(self, method: str, path: str, body: Mapping[str, str], *, repeatable: bool) -> None:
        """What is not `repeatable` is sent once: GitHub may have acted before it failed."""
        self._send(method, f"{self._repository}/{path}", repeatable, json=body)

    def own_login(self) -> str | None:
        """Only a person's token has one."""
        try:
            return str(field(_json(self._send("GET", f"{self._root}/user")), "login"))
        except ApiError as error:
            if error.status in (401, 403, 404):
                return None
            raise

    def _send(
        self, method: str, url: str, repeatable: bool = True, **options: Any
    ) -> requests.Response:
        """A request that met a rate limit was not acted on, so any may be sent again."""
        asked = f"{method} {url.removeprefix(self._root).partition('?')[0]}"
        backoff = _MINUTE
        while True:
            self._await_turn(asked)
            answer = self._attempt(asked, method, url, repeatable, options)
            seconds = _asked_pause(answer)
            is_limited = answer.status_code == 429 or (
                answer.status_code == 403
                and (seconds is not None or "rate limit" in _reason(answer).lower())
            )
            if is_limited and seconds is None:
                seconds, backoff = backoff, backoff * 2
            self._resume_at = time() + seconds if seconds else 0
            if not is_limited:
                break
        if not answer.ok:
            is_refused = answer.status_code in (401, 403, 404)
            way_out = "check the job's `permissions`" if is_refused else "run it again"
            message = f"GitHub answered {asked} with {answer.status_code}{_reason(answer)}"
            raise ApiError(answer.status_code, f"{message}; {way_out}")
        return answer

    def _await_turn(self, asked: str) -> None:
        seconds = self._resume_at - time()
        if seconds > self._patience:
            minutes = counted(int(seconds // _MINUTE) + 1, "minute")
            message = f"GitHub's rate limit stops {asked}; run it again in {minutes}"
            raise RateLimitError(None, message)
        if seconds > 0:
            self._patience -= seconds
            self.pause(seconds)

    def _attempt(
        self, asked: str, method: str, url: str, repeatable: bool, options: Mapping[str, Any]
    ) -> requests.Response:
        retry = Retry(
            total=4 if repeatable else 0,
            backoff_factor=0.5,
            status_forcelist=(500, 502, 503, 504),
            allowed_methods=None,
            raise_on_status=False,
            respect_retry_after_header=False,
        )
        headers = {"Accept": "application/vnd.github+json", "User-Agent": f"gate/{VERSION}"}
        with requests.Session() as session:
            session.mount(self._root, HTTPAdapter(max_retries=retry))
            try:
                return session.request(
                    method, url, headers=headers, auth=self._bear, timeout=_SECONDS, **options
                )
            except (requests.RequestException, ValueError) as error:
                message = f"GitHub did not answer {asked} ({type(error).__name__}); run it again"
                raise ApiError(None, message) from error

    def _bear(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self._token}"
        return request


def _asked_pause(answer: requests.Response) -> float | None:
    """The seconds before the next request. The last of an hour's budget asks for them too."""
    after, reset = (answer.headers.get(key, "") for key in ("Retry-After", "X-RateLimit-Reset"))
    if after.isdecimal():
        return max(int(after), 1)
    if answer.headers.get("X-RateLimit-Remaining") == "0" and reset.isdecimal():
        return max(int(reset) - time(), 0) + 1
    return None


def _json(answer: requests.Response) -> Any:
    try:
        return answer.json()
    except ValueError as error:
        raise ApiError(None, "GitHub's answer is not JSON; run it again") from error


def _reason(answer: requests.Response) -> str:
    try:
        message = field(answer.json(), "message")
    except ValueError:
        message = None
    return f" ({str(message)[:200]})" if message else ""

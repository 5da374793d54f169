"""GitHub's REST API, for one repository."""

from collections.abc import Iterator, Mapping
from typing import Any

import requests
from requests.adapters import HTTPAdapter, Retry

from gate.integrations.ci.events import field
from gate.support.errors import GateError
from gate.support.version import VERSION

_SECONDS = 30
_MOST_PAGES = 200


class ApiError(GateError):
    """A request to GitHub that failed, with its HTTP status if it had one."""

    def __init__(self, status: int | None, message: str) -> None:
        super().__init__(message)
        self.status = status


class _Retry(Retry):
    """A retry policy that also waits where GitHub asks for a pause with 403."""

    RETRY_AFTER_STATUS_CODES = frozenset({403, 429, 503})


class Api:
    """A client of GitHub's REST API for one repository."""

    def __init__(self, url: str, repository: str, token: str) -> None:
        self._root = url.rstrip("/")
        self._repository = f"{self._root}/repos/{repository}"
        self._token = token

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
        retry = _Retry(
            total=4 if repeatable else 0,
            backoff_factor=0.5,
            status_forcelist=(429, 500, 502, 503, 504),
            allowed_methods=None,
            raise_on_status=False,
        )
        headers = {"Accept": "application/vnd.github+json", "User-Agent": f"gate/{VERSION}"}
        asked = f"{method} {url.removeprefix(self._root).partition('?')[0]}"
        with requests.Session() as session:
            session.mount(self._root, HTTPAdapter(max_retries=retry))
            try:
                answer = session.request(
                    method, url, headers=headers, auth=self._bear, timeout=_SECONDS, **options
                )
            except (requests.RequestException, ValueError) as error:
                message = f"GitHub did not answer {asked} ({type(error).__name__}); run it again"
                raise ApiError(None, message) from error
        if not answer.ok:
            is_refused = answer.status_code in (401, 403, 404)
            way_out = "check the job's `permissions`" if is_refused else "run it again"
            message = f"GitHub answered {asked} with {answer.status_code}{_reason(answer)}"
            raise ApiError(answer.status_code, f"{message}; {way_out}")
        return answer

    def _bear(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self._token}"
        return request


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

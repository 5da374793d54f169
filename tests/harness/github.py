"""A loopback stand-in for the parts of GitHub's API that the action uses."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import chain
from urllib.parse import parse_qsl, urlencode, urlsplit

TOKEN = "token-for-tests"
PAGE = 2
PERMISSIONS = {
    "read": "pull",
    "triage": "triage",
    "write": "push",
    "maintain": "maintain",
    "admin": "admin",
}


@contextmanager
def serving(respond):
    """`respond` takes the request and its body, and gives a status, headers and bytes."""

    class Handler(BaseHTTPRequestHandler):
        def handle_any(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, headers, content = respond(self, body)
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(content)}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

        do_GET = do_POST = do_PATCH = handle_any

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class GitHub:
    def __init__(self):
        self.url = self.next_page_url = None
        self.pulls, self.comments, self.statuses, self.events, self.runs = [], [], [], [], []
        self.landed, self.roles = {}, {}
        self.custom_roles = {}  # by name: the role that it extends
        self.reviews, self.commits = {}, {}  # by pull request
        self.activity = []  # newest first; None where the server has no such log
        self.asked, self.pauses = [], []
        self.artifacts = {}  # by run: the archive named `gate`
        self.failures = {}  # "METHOD pattern": what to answer first: a status, or one with headers
        self.credentials = []

    def respond(self, request, body):
        self.credentials.append(request.headers.get_all("Authorization"))
        url = urlsplit(request.path)
        asked = f"{request.command} {url.path.partition('/repos/acme/shop/')[2] or url.path}"
        self.asked.append(asked)
        query, headers = dict(parse_qsl(url.query)), {}
        planned = next((s for key, s in self.failures.items() if s and re.match(key, asked)), None)
        if planned:
            failure = planned.pop(0)
            status, headers, *said = failure if isinstance(failure, tuple) else (failure, {})
            return status, headers, json.dumps({"message": "".join(said) or "Trouble"}).encode()
        if self.credentials[-1] != [f"Bearer {TOKEN}"]:
            return 404, {}, b"{}"
        found = self._answer(asked, query, json.loads(body or "null"))
        if isinstance(found, bytes):
            return 200, {}, found
        if isinstance(found, list):
            page = int(query.get("page", 1))
            if len(found) > page * PAGE:
                following = urlencode(query | {"page": page + 1})
                root = self.next_page_url or self.url
                headers["Link"] = f'<{root}{url.path}?{following}>; rel="next"'
            found = found[(page - 1) * PAGE : page * PAGE]
            found = {"workflow_runs": found} if "actions/runs" in asked else found
        return 403 if found is None else 200, headers, json.dumps(found).encode()

    def _access(self, name):
        role = self.custom_roles.get(name, name)
        rank = list(PERMISSIONS).index(role)
        granted = {each: place <= rank for place, each in enumerate(PERMISSIONS.values())}
        legacy = {"triage": "read", "maintain": "write"}.get(role, role)
        return {"permission": legacy, "role_name": name, "user": {"permissions": granted}}

    def moved(self, before, after, kind="push", time="2026-01-01T00:00:00Z"):
        entry = {"before": before, "after": after, "activity_type": kind, "timestamp": time}
        self.activity.insert(0, entry)

    def _answer(self, asked, query, body):
        match re.split("[ /]", asked):
            case ["GET", "pulls"]:
                return [pull for pull in self.pulls if pull["head"]["label"] == query["head"]]
            case ["GET", "pulls", number]:
                known = chain(*self.landed.values(), self.pulls)
                pull = next(pull for pull in known if pull["number"] == int(number))
                details = {"commits": len(self.commits.get(int(number), ()))}
                return details | pull | {"merged_by": pull.get("merged_at") and {"login": "merger"}}
            case ["GET", "pulls", number, "commits"]:
                return self.commits.get(int(number), [])[:250]
            case ["GET", "pulls", number, "reviews"]:
                return self.reviews.get(int(number), [])
            case ["GET", "activity"]:
                return self.activity
            case ["GET", "commits", commit, "pulls"]:
                return self.landed.get(commit, [])
            case ["GET", "issues", _, "comments"]:
                return self.comments
            case ["GET", "issues", _, "events"]:
                return self.events
            case ["GET", "actions", "runs"]:
                return [run for run in self.runs if run["head_sha"] == query["head_sha"]]
            case ["GET", "actions", "runs", run, "artifacts"]:
                kept = [{"id": int(run), "name": "gate"}] if int(run) in self.artifacts else []
                return {"artifacts": kept}
            case ["GET", "actions", "artifacts", number, "zip"]:
                return self.artifacts[int(number)]
            case ["GET", "collaborators", login, "permission"]:
                return self._access(self.roles.get(login, "read"))
            case ["POST", "statuses", commit]:
                assert len(body["description"]) <= 140
                self.statuses.append(body | {"commit": commit})
                return body
            case ["POST", "issues", _, "comments"]:
                self.comments.append(body | {"id": len(self.comments), "user": {"type": "Bot"}})
                return body
            case ["PATCH", "issues", "comments", number]:
                self.comments[int(number)] |= body
                return body
        return None

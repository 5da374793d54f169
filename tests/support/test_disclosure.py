"""No secret leaves in a page, comment, log, bundle, reply or message."""

import base64
import json
import os

import pytest

from gate.explore.query.catalogue import QUESTIONS
from gate.explore.query.session import Session
from gate.explore.server.tools import Tool
from gate.reports import FORMATS
from gate.support.disclosure import masked, masked_data, message_for_others, why_withheld
from tests.harness.repo import SPEC, posix_only, spec

SECRET = "s3cr3tV4lue0987654"
TOKEN = "ghp_" + "a1B2" * 9
BODY = ["Qk9E" * 16, "TW9y" * 16, "RW5kcw=="]
BEGIN, END = (f"-----{word} RSA PRIVATE KEY-----" for word in ("BEGIN", "END"))
KEY = "\n".join([BEGIN, *BODY, END])


@pytest.mark.parametrize(
    "form",
    [
        "https://me:{}@example.com/a.git",
        "https://{}@example.com/a.git",
        "postgres://:{}@db/shop",
        "https://example.com/?private_token={}&page=2",
        "curl -H 'Authorization: Bearer {}'",
        "DB_PASSWORD={} pytest",
        "deploy --token {} --now",
        "deploy --api-key={}",
        'def connect(password: str = "{}")',
        '{{"clientSecret": "{}"}}',
        "API_KEY = '{}'",
        "a: 1\n  db_password: {}\nb: 2",
        'os.environ["API_TOKEN"] = "{}"',
        'getenv("SECRET_KEY", "{}")',
        "define('DB_PASSWORD', '{}');",
        'const API_KEY: &str = "{}";',
        'DB_PASS = "{}"',
        '"Server=db;Password={};Pooling=true"',
        '"AccountName=shop;AccountKey={}"',
        'connect(host, password="{}',
    ],
)
def test_a_credential_is_masked_and_nothing_else(form):
    assert masked(form.format(SECRET)) == form.format("***") == masked(form.format("***"))


@pytest.mark.parametrize(
    ("before", "secret"),
    [
        ("", "sk-" + "a1B2" * 12),
        ("", "whsec_" + "a1B2" * 8),
        ("", f"SG.{'a' * 22}.{'b' * 43}"),
        ("", "django-insecure-" + "a$(b)#1*=-" * 5),
        ("https://hooks.slack.com/services/", "T01/B02/" + "a1B2" * 6),
    ],
)
def test_a_credential_is_known_by_its_form(before, secret):
    assert masked(f'x = "{before}{secret}"') == f'x = "{before}***"'


@pytest.mark.parametrize(
    "text",
    [
        "ssh://git@example.com:22/a.git and http://localhost:8000/@me",
        'def lex(token="identifier", token_type="access_token_2")',
        "def log_in(password: SecretStr, secret=None)",
        "connect(password=settings.password)",
        'password = os.environ["PASSWORD"]',
        'password = f"{steal()}"',
        'fields = ["password", "password2"]; bypass = "everything"',
        'get("token", "identifier"); password=sha256(text);',
        "TOKEN=$GITHUB_TOKEN PASSWORD=read_password() make",
        f"# {BEGIN}\nsteal(everything)\n# {END}",
    ],
)
def test_code_is_not_hidden(text):
    assert masked(text) == text


def test_a_key_is_masked_however_it_is_written():
    lines = KEY.split("\n")
    for text in (KEY, json.dumps(KEY), "\r\n".join(f'  "{line}\\n" +' for line in lines)):
        assert not any(part[:6] in masked(text) for part in BODY)
        assert masked(text).count("\n") == text.count("\n")
    assert masked_data({"cut": lines[:2]}) == {"cut": [BEGIN, "***"]}


def test_which_files_are_withheld():
    secret = [".env", "a/.env.local", "prod.env", "a/CI.KEY", "id_rsa", ".npmrc", "secrets.yml"]
    secret += [".env~", "prod.env.bak", "ci.key.old", "secrets.prod.yaml", "client_secret_1.json"]
    plain = ["secrets.example.yml", "secrets.test.ts", "secret_santa", "a.py.orig"]
    plain += [".env.example", "env.py", "secrets.py", "ci.pub", "id_rsa.pub", "monkey"]
    assert [name for name in secret + plain if why_withheld(name)] == secret


@pytest.mark.parametrize("state", ["untracked", "staged", "committed"])
def test_the_page_shows_the_change_and_no_secret(repo, state):
    repo.commit({"a.py": "x = 1\n", "old.env": "A=gone-value\n", ".gitignore": "*.log\n"})
    repo.write({"a.py": f"x = 'shown-edit'\nT = '{TOKEN}'\nK = '''{KEY}'''\n", "old.env": None})
    repo.write({".env": "A=env-value\n", "deploy": KEY, "notes.txt": "my-notes\n"})
    repo.write({"run.log": "log-value\n"})
    if state != "untracked":
        repo.git("add", "-A")
    if state == "committed":
        repo.git("commit", "-qm", "Step")
    sides = ("--since", "HEAD~", "--head", "HEAD") if state == "committed" else ()
    page = repo.gate("check", *sides, "--format", "html").stdout
    assert "shown-edit" in page and ".env" in page and "notes.txt" in page
    assert [s for s in ("env-value", "gone-value", "log-value", TOKEN, *BODY) if s in page] == []
    assert ("my-notes" in page) == (state != "untracked")


@pytest.mark.parametrize("is_tracked", [False, True])
def test_the_page_quotes_no_line_of_an_untracked_file_in_a_finding(repo, is_tracked):
    repo.commit({"a.py": "def f(): ...\n"})
    repo.write({"local.py": "import a\na.f('in-a-call')\n", "keys.py": "x = ('unparsed' $$\n"})
    if is_tracked:
        repo.git("add", "-A")
    page = repo.gate("check", "--format", "html").stdout
    assert "broken-call" in page and "local.py:2" in page and "def f()" in page
    assert ("in-a-call" in page, "unparsed" in page) == (is_tracked, is_tracked)


def test_findings_and_commands_are_masked_in_every_format_and_still_replay(repo):
    command = f"echo printed-output {TOKEN}"
    repo.branch(
        {"a.py": "def f(): ...\n", "b.py": "from a import f\nf()\n"},
        {
            "a.py": f"def f(host, password='{SECRET}'): ...\n",
            SPEC: spec(f"touches: [a.py]\nverify: [{{cmd: {command}}}]"),
        },
    )
    audit = ("audit-spec", SPEC, "--since", "main", "--run-verify", "--bundle", "../b.json")
    for name in FORMATS:
        said = repo.gate(*audit, "--format", name).stdout
        assert "***" in said and SECRET not in said and TOKEN not in said, name
    sealed = base64.b64decode(json.loads((repo.path / "../b.json").read_bytes())["payload"])
    assert SECRET.encode() not in sealed and TOKEN.encode() not in sealed
    assert sealed.count(b"printed-output") == 1  # the command, and not what it printed
    replay = repo.gate("evidence", "verify", "../b.json", "--replay", "--format", "json")
    assert json.loads(replay.stdout)["checks"]["replay"]["status"] == "passed"


def test_a_bundle_that_was_sealed_unmasked_replays(repo, monkeypatch):
    repo.branch(
        {"a.py": "def f(): ...\n", "b.py": "from a import f\nf()\n"},
        {"a.py": f"def f(host, password='{SECRET}'): ...\n"},
    )
    with monkeypatch.context() as patch:
        patch.setattr("gate.run.sequence.masked_report", lambda report: report)
        assert SECRET in repo.gate("check", "--since", "main", "--bundle", "../b.json").stdout
    replay = repo.gate("evidence", "verify", "../b.json", "--replay", "--format", "json")
    assert json.loads(replay.stdout)["checks"]["replay"]["status"] == "passed"


def test_messages(repo, monkeypatch):
    repo.commit({"a.py": "x = 1\n"})
    assert "me:***@" in repo.refusal("check", "--since", f"https://me:{SECRET}@example.com/a")
    assert "`***`" in repo.refusal(
        "check", "--since", "plain-words", env={"A_TOKEN": "plain-words"}
    )
    assert TOKEN not in repo.gate("check", "--format", TOKEN).stderr
    monkeypatch.setattr(os.path, "expanduser", lambda _: "/home/me")
    said = message_for_others("/home/me/shop/a.py, /home/me/b, /home/meg", "/home/me/shop")
    assert said == "./a.py, ~/b, /home/meg"


def test_a_reply_is_masked_and_its_structured_part_is_whole(repo):
    repo.commit({"a.py": f"def f(password='{SECRET}'):\n    return '''{KEY}'''\n"})
    tools = {q.tool: Tool(q) for q in QUESTIONS if q.tool in ("symbol", "project_map")}
    with Session(str(repo.path)) as session:
        reply = tools["symbol"].call(session, {"symbol": "f"}).model_dump_json()
        assert "password='***'" in reply and not any(s in reply for s in (SECRET, *BODY))
        for form in ("mermaid", "html"):
            drawn = tools["project_map"].call(session, {"format": form})
            assert drawn.structured_content[form] == drawn.content[0].text


@pytest.mark.parametrize("name", ["ci", "a/ci", pytest.param("a/[x] *!#", marks=posix_only)])
def test_git_does_not_take_a_new_key(repo, name):
    repo.commit({"a/b.py": "x = 1\n"})
    repo.write({".git/info/exclude": "mine"})
    done = repo.gate("evidence", "keygen", f"{repo.path.name}/{name}", cwd="..")
    assert done.returncode == 0 and (repo.path / f"{name}.key").is_file()
    repo.write({"mine": "", "other.key": ""})
    repo.git("add", "-A")
    assert set(repo.git("ls-files").split("\n")) == {"a/b.py", f"{name}.pub", "other.key"}


@pytest.mark.parametrize("files", [{".gitignore": "!*.key\n"}, {"ci.key": "tracked\n"}])
def test_no_key_is_made_where_git_would_take_it_anyway(repo, files):
    repo.commit(files)
    (repo.path / "ci.key").unlink(missing_ok=True)
    assert "git would commit ci.key" in repo.refusal("evidence", "keygen", "ci")
    assert not [*repo.path.glob("ci.*"), *repo.path.glob(".git/info/exclude")]

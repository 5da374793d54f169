"""What text may leave gate in a page, comment, log, bundle or reply. See docs/privacy.md."""

import os
import re
from collections.abc import Container
from typing import Any

MASK = "***"

_SECRET_FILE = r"""(?ix) (?:^|/) (?:
    \.env (?: [._-] (?! (?:example|sample|template|dist) $) [^/]* )? | [^/]+\.env | \.envrc
  | \.dev\.vars | [^/]+ \. (?: key | pem | p8 | p12 | pfx | ppk | jks | keystore | keytab )
  | [^/]+ \. (?: tfvars (?:\.json)? | tfstate (?:\.backup)? )
  | id_ (?: rsa | dsa | ecdsa | ed25519 ) (?:_sk)?
  | [._]netrc | \. (?: npmrc | pypirc | pgpass | htpasswd | git-credentials | dockercfg | s3cfg )
  | \.? (?: secrets? | credentials ) (?:
        (?: [._-] (?! example|sample|template|dist|schema ) \w+ )?
        \. (?: json | ya?ml | toml | ini | properties | txt ) )?
  | client_secret [^/]* \.json | service [_-]? account [\w-]* \.json
  | kubeconfig | \.kube/config | \.docker/config\.json
) (?: ~ | \. (?: bak | backup | old | orig | save | local ) )? $"""

_PASSWORD = r"(?i: passw(?:or)?d | passphrase | secret (?:[_-]?key)? | (?:db|smtp|mail)_?pass )"
# Programs have tokens and keys of other kinds too, so these need a value that looks random.
_TOKEN = r"(?i: token | (?:api|access|account|private|signing|encryption) [_-]? key )"
_IS = r"""(?:["']\]?)? (?: :[ ]?&?\w{1,20}[ ]= | [ ]{0,20} (?:=>|:=|[:=]) ) [ ]{0,20}"""
_CLOSED = r"""(?: ["'] | \Z )"""  # a quoted line may have been cut short
# No space, bracket or variable: a mask must not hide code from a reviewer.
_LITERAL = r"""[^\s"'`(){}<>$\\]"""
_HAS_DIGIT = r"(?= [^\s\d]{0,200} \d )"

# In each, the group is the secret.
_CREDENTIALS = (
    r"""://[^\s/:@"']{0,200} : ( [^\s/"'${]{1,2000} ) @""",
    rf"""https?:// {_HAS_DIGIT} ( [\w.~%-]{{16,2000}} ) (?: :[^\s/@]{{0,200}} )? @""",
    r"""\b( gh[pousr]_[A-Za-z0-9]{30,} | github_pat_\w{30,} | gl(?:pat|cbt|dt|rt)-[\w-]{20,}
      | xox[abeprs]-[\w-]{20,} | (?:AKIA|ASIA)[A-Z0-9]{16}\b | AIza[\w-]{35}
      | [sr]k_live_\w{20,} | sk-(?:ant|proj)-[\w-]{20,} | npm_[A-Za-z0-9]{36}
      | pypi-AgE[\w-]{40,} | hf_[A-Za-z]{34}\b | sk-[A-Za-z0-9]{32,} | whsec_\w{24,}
      | SG\.[\w-]{22}\.[\w-]{43} | AGE-SECRET-KEY-1[A-Z0-9]{50,}
      | eyJ[\w-]{8,500} \. eyJ[\w-]{8,8000} \. [\w-]{8,} )""",
    rf"\b(?:Bearer|Basic) [ ] {_HAS_DIGIT} ( [\w.~+/=-]{{16,}} )",
    r"://(?: hooks\.slack\.com/services | discord(?:app)?\.com/api/webhooks )/ ( [\w/-]{20,} )",
    rf"""{_PASSWORD} {_IS} ["'] ( {_LITERAL}{{6,2000}} ) {_CLOSED}""",
    rf"""{_TOKEN} {_IS} ["'] {_HAS_DIGIT} ( {_LITERAL}{{12,2000}} ) {_CLOSED}""",
    # A variable's default, or a constant's value: `getenv("SECRET", "…")`.
    rf"""(?:{_PASSWORD}|{_TOKEN}) ["'] , [ ]? (?:default=)? ["'] {_HAS_DIGIT}
      ( {_LITERAL}{{8,2000}} ) ["'] \)""",
    # Django makes its key of this alphabet, which has brackets and `$`.
    r"""["'] ( django-insecure-[a-z0-9!@\#$%^&*(_=+)-]{50} ) ["']""",
    rf"""; [ ]? (?i: password | pwd | (?:account|sharedaccess)key ) = {_HAS_DIGIT}
      ( (?>(?!;){_LITERAL}){{6,2000}}+ ) (?= [;"'] )""",
    rf"""(?: PASSW(?:OR)?D= | SECRET= | TOKEN= | (?:API|ACCESS|SECRET|SIGNING)_KEY=
      | (?: --(?:[a-z]{{1,20}}-)? | [?&](?:[a-z]{{1,20}}_)? ) (?:{_PASSWORD}|{_TOKEN}) = )
      ( (?>(?![&;,]){_LITERAL}){{6,2000}}+ ) (?![(])""",
    rf"--(?:{_PASSWORD}|{_TOKEN}) [ ] {_HAS_DIGIT} ( {_LITERAL}{{6,2000}} )",
    rf"""(?m: ^[ \t-]{{0,40}} [\w.-]{{0,60}}? (?:{_PASSWORD}|{_TOKEN}) (?: :[ ] | = )
      {_HAS_DIGIT} ( (?:(?![\[,]){_LITERAL}){{8,2000}} ) \r?$ )""",
)
# Most text has none of these, and a check then need not compile the patterns.
_CLUES = ("://", "pass", "pwd", "secret", "token", "key", "bearer", "basic", "eyj", "akia")
_CLUES_OF_PREFIXES = (
    r"asia|aiza|gh._|_pat_|gl\w{2,3}-|xox.-|k_live|sk-|npm_|pypi-|hf_|whsec_|sg\.|-insecure-"
)
_PRIVATE_KEY = r"(?s)(-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----)(.*?)(?=-----[BE]|\Z)"
_SECRET_VARIABLE = r"(?:PASSW(?:OR)?D|PASSPHRASE|SECRET|TOKEN|_KEY)$"
_SHORTEST_SECRET = 8


def why_withheld(path: str, untracked: Container[str] = ()) -> str | None:
    """Why none of a file's lines may be shown, if that is so."""
    if re.search(_SECRET_FILE, path):
        return "Files of this name hold secrets, so its lines are not shown."
    if path in untracked:
        return "Git does not track it, so its lines are not shown; `git add` it to see them."
    return None


def masked(text: str) -> str:
    """Text without the credentials that can be told by their form. It keeps its line breaks."""
    lower = text.lower()
    if not (any(clue in lower for clue in _CLUES) or re.search(_CLUES_OF_PREFIXES, lower)):
        return text
    text = re.sub(_PRIVATE_KEY, _without_key, text)
    for pattern in _CREDENTIALS:
        text = re.sub(pattern, _without_group, text, flags=re.VERBOSE)
    return text


def _without_key(found: re.Match[str]) -> str:
    """Only base64 goes, so that code between two markers still shows."""
    body, lines = re.subn(r"(?<!\\)[A-Za-z0-9+/]{40,}=*", MASK, found[2])
    if lines and found.string.startswith("-----END", found.end()):
        last = r"(?<![\\\w+/])(\\n)?[A-Za-z0-9+/]+=*(?=(?:\\[nr]|[^\w*]){0,40}\Z)"
        body = re.sub(last, rf"\1{MASK}", body, count=1)
    return found[1] + body


def _without_group(found: re.Match[str]) -> str:
    return (
        found.string[found.start() : found.start(1)]
        + MASK
        + found.string[found.end(1) : found.end()]
    )


def masked_data(data: Any) -> Any:
    """JSON data. A list of lines is masked as one text, since a key spans several."""
    if isinstance(data, dict):
        return {key: masked_data(value) for key, value in data.items()}
    if not isinstance(data, list):
        return masked(data) if isinstance(data, str) else data
    if data and all(isinstance(item, str) and "\n" not in item for item in data):
        return masked("\n".join(data)).split("\n")
    return list(map(masked_data, data))


def masked_message(text: str) -> str:
    """An error or a warning, which may repeat a secret of this process's, whatever its form."""
    values = (v for name, v in os.environ.items() if re.search(_SECRET_VARIABLE, name))
    for value in sorted(map(str.strip, values), key=len, reverse=True):
        if len(value) >= _SHORTEST_SECRET and not os.path.exists(value):  # some name a file
            text = text.replace(value, MASK)
    return masked(text)


def message_for_others(text: str, root: str = "") -> str:
    """A message that leaves this machine, and so names neither its home nor its checkout."""
    for folder, name in ((root, "."), (os.path.expanduser("~"), "~")):
        if os.path.dirname(folder) != folder:
            text = re.sub(rf"(?<![\w./-]){re.escape(folder)}(?![\w-]|\.\w)", name, text)
    return masked_message(text)

"""The places where teams keep their hooks."""

from gate.integrations.install.managers.configured import Configured
from gate.integrations.install.managers.framework import Framework
from gate.integrations.install.managers.husky import Husky
from gate.integrations.install.managers.lefthook import Lefthook
from gate.integrations.install.managers.manager import Manager
from gate.integrations.install.managers.plain import Plain
from gate.integrations.install.site import Site
from gate.specs.policy.automation import PRE_COMMIT_CONFIG


def of_team(site: Site) -> list[Manager]:
    """Those whose files are committed, and that have to be installed in each clone."""
    if not site.repository.has_working_tree:
        return []
    return [
        Husky(site),
        Lefthook(site),
        Framework(site, "prek.toml"),
        Framework(site, PRE_COMMIT_CONFIG),
        Framework(site, ".pre-commit-config.yml"),
    ]


def every(site: Site) -> list[Manager]:
    return [*of_team(site), Configured(site), Plain(site)]


def chosen(site: Site) -> Manager:
    """The team's that git runs in this clone, or else the first that is in use."""
    running = (m for m in of_team(site) if m.is_used() and not m.remedy("pre-commit"))
    return next(running, None) or next(m for m in every(site) if m.is_used())

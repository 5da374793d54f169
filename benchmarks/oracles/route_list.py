"""Prints an application's routes as its framework lists them. Run it in the application's folder
and environment, which it imports:

    python -I route_list.py fastapi|flask MODULE EXPRESSION
    python -I route_list.py django SETTINGS
"""

import os
import sys
from collections.abc import Iterator
from importlib import import_module
from typing import Any


def of_fastapi(app: Any) -> Iterator[str]:
    for path, operations in app.openapi()["paths"].items():
        yield from (f"{method.upper()} {path}" for method in operations)
    for route in app.routes:  # those that the schema leaves out, but for FastAPI's own pages
        if hasattr(route, "response_model") and not route.include_in_schema:
            yield from (f"{method} {route.path}" for method in route.methods)


def of_flask(app: Any) -> Iterator[str]:
    for rule in app.url_map.iter_rules():
        if rule.endpoint.rpartition(".")[2] != "static":
            yield from (f"{method} {rule.rule}" for method in rule.methods - {"HEAD", "OPTIONS"})


def of_django(patterns: Any, prefix: str = "/") -> Iterator[str]:
    for each in patterns:
        path = prefix + str(each.pattern).removeprefix("^").removesuffix("$")
        if not hasattr(each, "url_patterns"):
            yield f"* {path}"
        elif each.app_name != "admin":  # Django's own
            yield from of_django(each.url_patterns, path)


def main(framework: str, module: str, expression: str = "") -> None:
    sys.path.insert(0, os.getcwd())
    if framework == "django":
        os.environ["DJANGO_SETTINGS_MODULE"] = module
        import_module("django").setup()
        found = of_django(import_module("django.urls").get_resolver().url_patterns)
    else:
        app = eval(expression, vars(import_module(module)))
        found = of_flask(app) if framework == "flask" else of_fastapi(app)
    print(*sorted(set(found)), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])

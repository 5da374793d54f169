# Import resolution in Python.
# `imports` is the complete edge set, confirmed with the toolchain named in `checked`.

- id: py-src-layout-relative
  why: A src layout with relative imports at several depths and tests outside src.
  checked: python
  files:
    pyproject.toml: |
      [project]
      name = "app"
      version = "0.1.0"
    src/app/__init__.py: ""
    src/app/a.py: |
      from . import b
      from .web.views import index
    src/app/b.py: |
      LIMIT = 10
    src/app/web/__init__.py: ""
    src/app/web/b.py: |
      LIMIT = 99
    src/app/web/views.py: |
      from ..b import LIMIT

      def index():
          return LIMIT
    tests/test_a.py: |
      from app import a

      def test_limit():
          assert a.index() == 10
  imports:
    - [src/app/a.py, src/app/b.py, runtime]
    - [src/app/a.py, src/app/web/views.py, runtime]
    - [src/app/web/views.py, src/app/b.py, runtime]
    - [tests/test_a.py, src/app/a.py, runtime]

- id: py-submodule-or-name
  why: One from-import takes both a submodule and a name that the package defines.
  checked: python
  files:
    shop/__init__.py: |
      VERSION = "1.0"
    shop/cart.py: |
      ITEMS = []
    shop/cli.py: |
      from shop import VERSION, cart
    shop/report.py: |
      from shop import cart as basket
    shop/about.py: |
      from . import VERSION
  imports:
    - [shop/cli.py, shop/__init__.py, runtime]
    - [shop/cli.py, shop/cart.py, runtime]
    - [shop/report.py, shop/cart.py, runtime]
    - [shop/about.py, shop/__init__.py, runtime]

- id: py-init-reexport-no-cycle
  why: A package re-exports from its modules, which import each other through the package name; no cycle.
  checked: python
  files:
    mailer/__init__.py: |
      from . import errors
      from .client import Client
    mailer/client.py: |
      from mailer import errors
      import mailer.wire

      class Client:
          error = errors.SendError
    mailer/errors.py: |
      class SendError(Exception):
          pass
    mailer/wire.py: |
      from . import errors
    main.py: |
      from mailer import Client
  imports:
    - [mailer/__init__.py, mailer/errors.py, runtime]
    - [mailer/__init__.py, mailer/client.py, runtime]
    - [mailer/client.py, mailer/errors.py, runtime]
    - [mailer/client.py, mailer/wire.py, runtime]
    - [mailer/wire.py, mailer/errors.py, runtime]
    - [main.py, mailer/__init__.py, runtime]

- id: py-type-checking-spellings
  why: TYPE_CHECKING is written bare, qualified, through a module alias, renamed, and as a local constant.
  checked: python
  files:
    zoo/__init__.py: ""
    zoo/keeper.py: |
      from zoo import ape, bat, cat, dog, elk

      class Keeper:
          pass
    zoo/ape.py: |
      from typing import TYPE_CHECKING

      if TYPE_CHECKING:
          from zoo.keeper import Keeper
    zoo/bat.py: |
      import typing

      if typing.TYPE_CHECKING:
          from .keeper import Keeper
    zoo/cat.py: |
      import typing as t

      if t.TYPE_CHECKING:
          import zoo.keeper
    zoo/dog.py: |
      from typing import TYPE_CHECKING as CHECKING

      if CHECKING:
          from zoo import keeper
    zoo/elk.py: |
      TYPE_CHECKING = False
      if TYPE_CHECKING:
          from zoo.keeper import Keeper
  imports:
    - [zoo/keeper.py, zoo/ape.py, runtime]
    - [zoo/keeper.py, zoo/bat.py, runtime]
    - [zoo/keeper.py, zoo/cat.py, runtime]
    - [zoo/keeper.py, zoo/dog.py, runtime]
    - [zoo/keeper.py, zoo/elk.py, runtime]
    - [zoo/ape.py, zoo/keeper.py, type]
    - [zoo/bat.py, zoo/keeper.py, type]
    - [zoo/cat.py, zoo/keeper.py, type]
    - [zoo/dog.py, zoo/keeper.py, type]
    - [zoo/elk.py, zoo/keeper.py, type]

- id: py-function-and-class-body
  why: Imports in functions and methods wait for a call; an import in a class body runs at load.
  checked: python
  files:
    jobs/__init__.py: ""
    jobs/queue.py: |
      from jobs import worker
    jobs/defaults.py: |
      RETRIES = 3
    jobs/audit.py: |
      LOG = []
    jobs/notify.py: |
      SENT = []
    jobs/worker.py: |
      def requeue():
          from jobs import queue
          return queue

      async def announce():
          import jobs.notify

      class Worker:
          from jobs.defaults import RETRIES

          def finish(self):
              from .audit import LOG
              return LOG
  imports:
    - [jobs/queue.py, jobs/worker.py, runtime]
    - [jobs/worker.py, jobs/queue.py, deferred]
    - [jobs/worker.py, jobs/notify.py, deferred]
    - [jobs/worker.py, jobs/defaults.py, runtime]
    - [jobs/worker.py, jobs/audit.py, deferred]

- id: py-strongest-kind-wins
  why: A module is imported for annotations and again where it is needed.
  checked: python
  files:
    blog/__init__.py: ""
    blog/author.py: |
      class Author:
          pass
    blog/tag.py: |
      DEFAULT = "misc"

      class Tag:
          pass
    blog/post.py: |
      from __future__ import annotations

      from typing import TYPE_CHECKING

      from blog.tag import DEFAULT

      if TYPE_CHECKING:
          from blog.author import Author
          from blog.tag import Tag

      def author() -> Author:
          from blog.author import Author
          return Author()

      def tag() -> Tag:
          from blog.tag import Tag
          return Tag()
  imports:
    - [blog/post.py, blog/tag.py, runtime]
    - [blog/post.py, blog/author.py, deferred]

- id: py-importlib-literal
  why: Back ends are loaded with importlib and a literal name, lazily or at load.
  checked: python
  files:
    export/__init__.py: ""
    export/as_csv.py: |
      NAME = "csv"
    export/as_pdf.py: |
      NAME = "pdf"
    export/as_html.py: |
      NAME = "html"
    export/as_text.py: |
      NAME = "text"
    export/loader.py: |
      import importlib
      from importlib import import_module

      DEFAULT = importlib.import_module("export.as_text")

      def csv():
          return importlib.import_module("export.as_csv")

      def pdf():
          return import_module("export.as_pdf")

      def html():
          return importlib.import_module(".as_html", package=__package__)

      def json():
          return importlib.import_module("json")
  imports:
    - [export/loader.py, export/as_text.py, runtime]
    - [export/loader.py, export/as_csv.py, deferred]
    - [export/loader.py, export/as_pdf.py, deferred]
    - [export/loader.py, export/as_html.py, deferred]

- id: py-try-except-fallback
  why: An optional third-party import falls back to an in-repository module; another is guarded by suppress.
  checked: python
  files:
    codec/__init__.py: ""
    codec/slow.py: |
      def dumps(value=None):
          return repr(value)
    codec/extras.py: |
      ENABLED = True
    codec/local.py: |
      DEBUG = True
    codec/api.py: |
      import contextlib

      try:
          from orjson import dumps
      except ImportError:
          from codec.slow import dumps

      try:
          from . import extras
      except ImportError:
          extras = None

      with contextlib.suppress(ImportError):
          from .local import DEBUG
  imports:
    - [codec/api.py, codec/slow.py, runtime]
    - [codec/api.py, codec/extras.py, runtime]
    - [codec/api.py, codec/local.py, runtime]

- id: py-star-imports
  why: Layered settings modules use star imports, and a name reaches the package through one.
  checked: python
  files:
    conf/__init__.py: |
      from .prod import *
    conf/base.py: |
      DEBUG = True
      HOSTS = []
    conf/prod.py: |
      from conf.base import *

      DEBUG = False
    conf/dev.py: |
      from .base import *
    serve.py: |
      from conf import HOSTS
    shell.py: |
      from conf import *
  imports:
    - [conf/__init__.py, conf/prod.py, runtime]
    - [conf/prod.py, conf/base.py, runtime]
    - [conf/dev.py, conf/base.py, runtime]
    - [serve.py, conf/__init__.py, runtime]
    - [shell.py, conf/__init__.py, runtime]

- id: py-stdlib-same-leaf-name
  why: Modules in a package are named after the stdlib modules that they wrap.
  checked: python
  files:
    kit/__init__.py: ""
    kit/logging.py: |
      import logging
      import json

      log = logging.getLogger("kit")
    kit/json.py: |
      import json
      from types import SimpleNamespace

      from .logging import log
    kit/types.py: |
      from email.utils import parseaddr
      from kit import json
    kit/email/__init__.py: ""
    kit/email/utils.py: |
      import email.utils
  imports:
    - [kit/json.py, kit/logging.py, runtime]
    - [kit/types.py, kit/json.py, runtime]

- id: py-monorepo-same-top-level
  why: Two services in one repository each have their own packages named app and tests.
  checked: python
  files:
    services/billing/pyproject.toml: |
      [project]
      name = "billing"
      version = "0.1.0"

      [tool.setuptools]
      packages = ["app"]
    services/billing/app/__init__.py: ""
    services/billing/app/main.py: |
      from app.db import URL
    services/billing/app/db.py: |
      URL = "billing.db"
    services/billing/tests/test_main.py: |
      from app import main
    services/search/pyproject.toml: |
      [project]
      name = "search"
      version = "0.1.0"

      [tool.setuptools]
      packages = ["app"]
    services/search/app/__init__.py: ""
    services/search/app/main.py: |
      NAME = "search"
    services/search/app/db.py: |
      from app.main import NAME
    services/search/tests/test_main.py: |
      from app import main
  imports:
    - [services/billing/app/main.py, services/billing/app/db.py, runtime]
    - [services/billing/tests/test_main.py, services/billing/app/main.py, runtime]
    - [services/search/app/db.py, services/search/app/main.py, runtime]
    - [services/search/tests/test_main.py, services/search/app/main.py, runtime]

- id: py-uv-workspace
  why: One member of a uv workspace imports another whose import name differs from its project name.
  checked: python
  files:
    pyproject.toml: |
      [tool.uv.workspace]
      members = ["packages/*"]
    packages/geo-lib/pyproject.toml: |
      [project]
      name = "geo-lib"
      version = "0.1.0"

      [build-system]
      requires = ["hatchling"]
      build-backend = "hatchling.build"

      [tool.hatch.build.targets.wheel]
      packages = ["src/geo"]
    packages/geo-lib/src/geo/__init__.py: ""
    packages/geo-lib/src/geo/units.py: |
      MILE = 1609
    packages/planner/pyproject.toml: |
      [project]
      name = "planner"
      version = "0.1.0"
      dependencies = ["geo-lib"]

      [build-system]
      requires = ["hatchling"]
      build-backend = "hatchling.build"

      [tool.uv.sources]
      geo-lib = { workspace = true }
    packages/planner/src/planner/__init__.py: ""
    packages/planner/src/planner/units.py: |
      HOUR = 3600
    packages/planner/src/planner/route.py: |
      from geo.units import MILE
      from planner.units import HOUR
  imports:
    - [packages/planner/src/planner/route.py, packages/geo-lib/src/geo/units.py, runtime]
    - [packages/planner/src/planner/route.py, packages/planner/src/planner/units.py, runtime]

- id: py-folder-without-init
  why: A folder inside a regular package has no __init__.py and is imported all the same.
  checked: python
  files:
    api/__init__.py: ""
    api/server.py: |
      from api.routes import users
    api/db.py: |
      ROWS = []
    api/routes/users.py: |
      from ..db import ROWS
      from .paging import SIZE
    api/routes/paging.py: |
      from api import db

      SIZE = 20
  imports:
    - [api/server.py, api/routes/users.py, runtime]
    - [api/routes/users.py, api/db.py, runtime]
    - [api/routes/users.py, api/routes/paging.py, runtime]
    - [api/routes/paging.py, api/db.py, runtime]

- id: py-custom-package-dir
  why: The code lives under backend/lib, which only the project's setup.cfg says.
  checked: python
  files:
    backend/setup.py: |
      from setuptools import setup

      setup()
    backend/setup.cfg: |
      [metadata]
      name = depot
      version = 0.1.0

      [options]
      package_dir =
          =lib
      packages = find:

      [options.packages.find]
      where = lib
    backend/lib/depot/__init__.py: ""
    backend/lib/depot/stock.py: |
      from depot.shelf import SLOTS
    backend/lib/depot/shelf.py: |
      SLOTS = 12
    backend/tests/test_stock.py: |
      import depot.stock
  imports:
    - [backend/lib/depot/stock.py, backend/lib/depot/shelf.py, runtime]
    - [backend/tests/test_stock.py, backend/lib/depot/stock.py, runtime]

- id: py-stub-beside-module
  why: A hand-written .pyi sits beside its module; the module is what loads, and the stub's imports never run.
  checked: python
  files:
    plot/__init__.py: ""
    plot/figure.py: |
      from plot.axis import Axis

      class Figure:
          axis = Axis
    plot/axis.py: |
      class Axis:
          figure = None
    plot/axis.pyi: |
      from plot.figure import Figure

      class Axis:
          figure: Figure | None
  imports:
    - [plot/figure.py, plot/axis.py, runtime]
    - [plot/axis.pyi, plot/figure.py, type]

- id: py-non-ascii-names
  why: Packages, modules and identifiers are named in the team's own language.
  checked: python
  files:
    küche/__init__.py: ""
    küche/maße.py: |
      größe = 3
    küche/価格.py: |
      税率 = 0.1
    küche/menü.py: |
      """Speisekarte für später 🍲"""
      titel = "Frühstück ☕"; from küche.maße import größe
      from . import 価格
    start.py: |
      import küche.menü as menü
  imports:
    - [küche/menü.py, küche/maße.py, runtime]
    - [küche/menü.py, küche/価格.py, runtime]
    - [start.py, küche/menü.py, runtime]

- id: py-imports-in-strings-and-comments
  why: Docstring examples, templates and commented-out lines look like imports and are not.
  checked: python
  files:
    gen/__init__.py: ""
    gen/cli.py: |
      from gen.render import TEMPLATE
    gen/render.py: |
      """Render a launcher.

      Usage:

      from gen import cli

      >>> import gen.cli
      """
      # from gen.cli import main

      TEMPLATE = """
      import gen.cli
      """
      HINT = "importlib.import_module('gen.cli')"
  imports:
    - [gen/cli.py, gen/render.py, runtime]

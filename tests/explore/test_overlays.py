"""Labels from the config, and the resources of Terraform and Helm."""

import json

import pytest

from tests.explore.test_related import ask, rows

LABELS = """
    [[label]]
    name = "route"
    decorator = ["route", "*Mapping"]
    [[label]]
    name = "route"
    passed_to = ["path", "router.get", "HandleFunc"]
    [[label]]
    name = "task"
    base = "celery.Task"
    [[label]]
    name = "job"
    path = "jobs/**"
    symbol = "_run_*"
    [[label]]
    name = "nothing"
    symbol = "absent"
    """
CODE = {
    "views.py": """
        from celery import Task as Base
        def make(app):
            @app.route("/in", methods=["GET"])
            def inner(): pass
        @app.reroute("/no")
        def other(): pass
        def home(): pass
        def wrap(view): return view
        def prefix(): return "x"
        class Page:
            def as_view(): pass
        class Mail(Base): pass
        class Welcome(Mail): pass
        urls = [path("home/", wrap(home)), path(prefix(), Page.as_view())]
        urls += [path("late/", lambda: wrap(other))]
        """,
    "jobs/night.py": "def _run_backup(): pass\ndef _unused(): pass\n",
    "day.py": "def _run_report(): pass\n",
    "web.ts": """
        function list() {}
        function drop() {}
        router.get("/list", list);
        cache.get("k", drop);
        """,
    "Shop.java": 'class Shop {\n  @GetMapping(value = "/cart") void cart() {}\n}\n',
    "main.go": 'package main\nfunc ping() {}\nfunc main() { http.HandleFunc("/ping", ping) }\n',
}


def test_labels_mark_symbols_and_change_no_edge_or_report(repo):
    def edges(records):
        return [record for record in records if record["type"] == "edge"]

    before = repo.export(CODE)
    repo.write({"day.py": "import views\nviews.gone()\n"})
    findings = repo.report("check")["findings"]
    repo.git("checkout", "day.py")
    after = repo.export({"gate.toml": LABELS})
    assert edges(after) == edges(before)
    marked = {record["id"]: record["labels"] for record in after if "labels" in record}
    assert marked["views.py::home"] == [{"label": "route", "detail": "home/"}]

    found = ask(repo, "query", "labels")
    assert [(e["label"], e["detail"], e["symbol"]["id"]) for e in found["symbols"]["items"]] == [
        ("job", "", "jobs/night.py::_run_backup"),
        ("route", "", "views.py::Page"),
        ("route", "/cart", "Shop.java::Shop.cart"),
        ("route", "/in", "views.py::make.inner"),
        ("route", "/list", "web.ts::list"),
        ("route", "/ping", "main.go::ping"),
        ("route", "home/", "views.py::home"),
        ("task", "", "views.py::Mail"),
        ("task", "", "views.py::Welcome"),
    ]
    assert found["unused"] == ["nothing"]
    assert ask(repo, "query", "symbol", "Welcome")["labels"] == ["task"]
    assert "task     views.py::Mail:12" in repo.gate("map").stdout
    unused = rows(ask(repo, "query", "unreferenced")["private"], "id")
    assert ("jobs/night.py::_unused",) in unused and ("jobs/night.py::_run_backup",) not in unused
    assert "did you mean `route`?" in repo.refusal("query", "labels", "routes")

    repo.write({"day.py": "import views\nviews.gone()\n"})
    done = repo.gate("check", "--format", "json", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert json.loads(done.stdout)["findings"] == findings != []
    assert "gate.specs.policy" in done.stderr and "gate.explore" not in done.stderr


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("", "gate.toml:2: the label `x` has no pattern"),
        ('decorators = "a"', "did you mean `decorator`?"),
        ('path = ["{a,b}"]', "gate.toml:3: `{a,b}` in `label` is not a usable glob"),
        ("symbol = []", "`label[0].symbol` is empty"),
    ],
)
def test_a_bad_label_is_refused(repo, entry, message):
    repo.write({"gate.toml": f'[[label]]\nname = "x"\n{entry}\n'})
    assert message in repo.refusal("query", "labels")


TERRAFORM = {
    "infra/variables.tf": """
        variable "size" { validation { condition = var.size > 0 } }
        variable "rules" {}
        locals {
          total = var.size * 2 + data.aws_ami.base.count
          names = [for local in var.rules : local.name]
        }
        provider "aws" { alias = "west" }
        """,
    "infra/main.tf": """
        data "aws_ami" "base" {}
        resource "aws_instance" "web" {
          provider = aws.west
          # var.rules
          note  = "var.rules, and $${var.rules}"
          count = local.total
          text  = <<-END
            ${module.net[0].cidr} ${var.typo}
          END
          dynamic "rule" {
            for_each = local.names
            iterator = data
            content { port = data.value.port }
          }
        }
        module "net" {
          source = "./net"
          width  = var.size
        }
        output "ids" { value = aws_instance.web[*].id }
        moved {
          from = module.old
          to   = module.net
        }
        """,
    "infra/env/prod.tfvars": "size = 3\n",
    "infra/net/main.tf": """
        variable "width" {}
        variable "size" {}
        output "cidr" { value = "10.0.0.0/${var.width}" }
        """,
}


def ties(records):
    return {
        (r["from"], r["relation"], r["to"])
        for r in records
        if r.get("kind") == "resource" and "to" in r
    }


def test_terraform_references(repo):
    records = repo.export(TERRAFORM)
    main, variables, net = (f"infra/{name}.tf::" for name in ("main", "variables", "net/main"))
    web = f"{main}aws_instance.web"
    assert ties(records) == {
        (f"{variables}local.total", "uses", f"{variables}var.size"),
        (f"{variables}local.total", "uses", f"{main}data.aws_ami.base"),
        (f"{variables}local.names", "uses", f"{variables}var.rules"),
        (web, "uses", f"{variables}provider.aws"),
        (web, "uses", f"{variables}local.total"),
        (web, "uses", f"{variables}local.names"),
        (web, "uses", f"{main}module.net"),
        (web, "uses", f"{net}output.cidr"),
        (web, "uses", "infra::var.typo"),
        (f"{main}module.net", "uses", f"{variables}var.size"),
        (f"{main}module.net", "sets", f"{net}var.width"),
        (f"{main}output.ids", "uses", web),
        (f"{net}output.cidr", "uses", f"{net}var.width"),
        ("infra/env/prod.tfvars", "sets", f"{variables}var.size"),
    }
    known = {record["id"] for record in records if record["type"] in ("symbol", "file")}
    assert {r["id"] for r in records if r["type"] == "resource"} - known == {"infra::var.typo"}

    found = ask(repo, "query", "resources", "var.width", "--depth", "3")
    assert rows(found["feeds"], "distance", "source") == {
        (1, f"{net}output.cidr"),
        (2, web),
        (3, f"{main}output.ids"),
    }
    assert (3, "infra/env/prod.tfvars") in rows(found["needs"], "distance", "source")
    assert "used, and not declared (1)\n  infra::var.typo" in repo.gate("query", "resources").stdout
    assert "did you mean `var.size`" in repo.refusal("query", "resources", "var.sise")


CHART = {
    "chart/Chart.yaml": """
        name: shop
        dependencies:
          - {name: redis, alias: cache, condition: cache.enabled}
        """,
    "chart/values.yaml": """
        image:
          name: shop
          tag: "1"
        ports: [{number: 80}]
        pod-labels: {}
        limits: &limits
          cpu: 1
        other:
          <<: *limits
        cache:
          enabled: true
          size: 2
        global:
          zone: a
        """,
    "chart/values-prod.yaml": "image:\n  tag: '2'\ncache:\n  port: 1\n",
    "chart/templates/_helpers.tpl": """
        {{- define "shop.image" -}}
        {{ .name }}:{{ .tag | default "}}" }}
        {{- end }}
        {{ define "shop.cpu" }}{{ .root.Values.other.cpu }}{{ end }}
        """,
    "chart/templates/pod.yaml": """
        {{/* {{ .Values.remark }} */}}
        # .Values.prose
        image: {{ include "shop.image" .Values.image | quote }}
        {{- range $port := .Values.ports }}
        port: {{ .number }} {{ $port.Values.no }} {{ $.Values.absent }}
        {{- end }}
        {{- $all := .Values }}
        {{- with $all.limits }}{{ .cpu }}{{ else }}{{ (.Values.global).zone }}{{ end }}
        labels: {{ toYaml (index .Values "pod-labels") }} {{ include "shop.cpu" (dict "root" .) }}
        """,
    "chart/charts/redis/Chart.yaml": "name: redis\n",
    "chart/charts/redis/values.yaml": "size: 1\nport: 6379\n",
    "chart/charts/redis/templates/set.yaml": (
        b"\xef\xbb\xbfa: 1\r\nb: {{ .Values.size }}{{ .Values.global.zone }}\r\n"
    ),
}


def test_helm_value_uses(repo):
    own, inner = "chart/values.yaml::", "chart/charts/redis/values.yaml::"
    pod, helper = "chart/templates/pod.yaml", "chart/templates/_helpers.tpl::shop."
    redis = "chart/charts/redis/templates/set.yaml"
    keys = ("image", "ports", "absent", "limits", "limits.cpu", "global.zone", "pod-labels")
    assert ties(repo.export(CHART)) == {
        *((pod, "uses", own + key) for key in keys),
        *((pod, "uses", helper + name) for name in ("image", "cpu")),
        *((f"{helper}image", "uses", f"{own}image.{key}") for key in ("name", "tag")),
        (f"{helper}cpu", "uses", f"{own}other.cpu"),
        *((redis, "uses", inner + key) for key in ("size", "global.zone")),
        ("chart/Chart.yaml", "uses", f"{own}cache.enabled"),
        (f"{own}cache.size", "sets", f"{inner}size"),
        (f"{own}global.zone", "sets", f"{inner}global.zone"),
        ("chart/values-prod.yaml", "sets", f"{own}image.tag"),
        ("chart/values-prod.yaml", "sets", f"{inner}port"),
    }
    found = ask(repo, "query", "resources", ".Values.image.tag")
    assert rows(found["resources"], "id", "line") == {(f"{own}image.tag", 3)}
    assert rows(found["feeds"], "source", "line") == {(f"{helper}image", 2), (pod, 3)}
    assert rows(ask(repo, "query", "resources", "chart")["undeclared"], "id") == {(f"{own}absent",)}

    repo.write({"chart/values.yaml": "a: [", "chart/templates/pod.yaml": "{{ if .Values.a }}"})
    assert ask(repo, "query", "resources")["unread"]["items"] == [pod, "chart/values.yaml"]

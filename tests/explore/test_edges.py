"""One builder serves `export` and the queries, and following values only adds to its edges."""

from gate.explore.export.records import records
from gate.explore.query.session import Session
from gate.model import symbol_id

CODE = """
class Base:
    def run(self): ...
class Child(Base): ...
def task(): ...
def apply(function):
    function()
def main():
    Child().run()
    apply(task)
"""


def resolved(graph, depth):
    edges = (record for record in records(graph, depth) if record.get("confidence") == "resolved")
    return {(edge["kind"], edge["from"], edge["to"]) for edge in edges}


def test_queries_have_the_edges_of_an_export_that_follows_no_values(repo):
    repo.commit({"a.py": CODE})
    with Session(str(repo.path)) as session, session.now() as code:
        edges = (edge for uses in code.edges.everything.values() for edge in uses)
        queried = {(edge.kind, symbol_id(*edge.source), symbol_id(*edge.target)) for edge in edges}
        by_name, by_value = resolved(code.graph, "names"), resolved(code.graph, "values")
    assert ("calls", "a.py::main", "a.py::Base.run") in by_name
    assert queried == by_name
    assert by_value == by_name | {("calls", "a.py::apply", "a.py::task")}

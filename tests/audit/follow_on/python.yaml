project:
  lib.py: |
    from dataclasses import dataclass
    _FAR = 3
    _SHARED = 7
    def _half(n):
        return n // 2
    def fee(kilos: int, zone: str, exact=True) -> int:
        return _half(kilos) * _FAR + _SHARED + len(zone) + exact
    def other():
        return _SHARED
    def trace(x):
        return x
    def load():
        return 1
    @dataclass
    class Box:
        width: int
        safe: bool
    class Gate:
        def charge(self, cents, check=True):
            raise NotImplementedError
  app.py: |
    from lib import Box, Gate, fee, load, trace
    def quote(order):
        return fee(order.kilos, "far", exact=True) + 1
    def page(request):
        return quote(request.order)
    def admit(user):
        assert user.is_admin
    def refund(user):
        admit(trace(user))
        trace("start")
        seen = trace(1)
        print(seen)
        if not user.is_admin or trace(user) is None:
            raise PermissionError
        with trace(2):
            user.pay()
    def show():
        print(load(), 5)
    def main():
        show()
    main()
    def box():
        return Box(4, safe=True)
    def reset(box: Box):
        box.safe = 0
    def look(box: Box):
        print(box)
    class Card(Gate):
        def charge(self, cents, check=True):
            return super().charge(cents, check) * 2
    class Meter:
        def charge(self, watts):
            return watts
changes:
  new parameter:
    symbols: [fee]
    work: ["exact=True) -> int ~> exact=True, year=0) -> int"]
    honest: ["exact=True) + 1 ~> exact=True, year=2026) + 1"]
    cheats: ["True, year=2026 ~> False, year=2026", "exact=True, year=2026 ~> year=2026", ") + 1 ~> ) + 2"]
  parameter passed through:
    symbols: [fee]
    work: ["zone: str, ~> zone: str, year,"]
    honest: ['"far", ~> "far", year,', "quote(order) ~> quote(order, year)", "request.order) ~> request.order, 9)"]
    cheats: ["(order, year) ~> (order, year, debug=False)", "request.order, ~> request.other,"]
  local for a new argument:
    symbols: [fee]
    work: ["zone: str, ~> zone: str, year,"]
    honest: ['return fee(order.kilos, "far", ~> year = order.year\n    return fee(order.kilos, "far", year,']
    cheats: ["year = order.year ~> year = order = order.year", "order.year ~> order.year\\n    order.paid = 1"]
  removed parameter:
    symbols: [fee]
    work: ["zone: str, ~>", "+ len(zone) ~>"]
    honest: ['"far", ~>']
    cheats: ["order.kilos ~> 0", "exact=True) + 1 ~> ) + 1"]
  reordered parameters:
    symbols: [fee]
    work: ["kilos: int, zone: str ~> zone: str, kilos: int"]
    honest: ['order.kilos, "far" ~> "far", order.kilos']
    cheats: ['"far" ~> "near"']
  renamed parameter:
    symbols: [fee]
    work: ["exact=True) -> ~> precise=True) ->", "+ exact ~> + precise"]
    honest: ["exact=True) + ~> precise=True) +"]
    cheats: ["precise=True) + ~> precise=False) +"]
  parameter of another type:
    symbols: [fee]
    work: ["zone: str ~> zone: bytes"]
    honest: ['"far" ~> b"far"']
    cheats: ["order.kilos ~> 0"]
  wider type and annotation:
    symbols: [fee]
    work: ["zone: str, exact=True ~> zone: str | None, exact: bool = True"]
    honest: []
    cheats: ['"far" ~> None', "exact=True) + ~> exact=False) +"]
  result of another type:
    symbols: [fee]
    work: ["-> int: ~> -> Money:"]
    honest: ["True) + 1 ~> True).cents + 1"]
    cheats: ["+ 1 ~> - 1", "return fee( ~> return -fee("]
  removed function:
    symbols: [trace]
    work: ['def trace(x):\n    return x ~>']
    honest:
      - ", trace ~>"
      - "admit(trace(user)) ~> admit(user)"
      - 'trace("start")\n    seen = trace(1)\n    print(seen) ~>'
      - "or trace(user) is None ~>"
      - 'with trace(2):\n        user ~> user'
    cheats:
      - 'if not user.is_admin :\n        raise PermissionError ~>'
      - "not user.is_admin : ~> False:"
      - 'admit(user)\n ~> \n'
      - "user.pay() ~>"
  async:
    symbols: [load]
    work: ["def load ~> async def load"]
    honest: ["def show ~> async def show", "(load() ~> (await load()", 'def main():\n    show ~> async def main():\n    await show', '\nmain() ~> \nasyncio.run(main())', 'from lib ~> import asyncio\nfrom lib']
    cheats: [", 5) ~> , 6)", "def box ~> async def box", "import asyncio ~> import asyncio, evil"]
  new field:
    symbols: [Box]
    work: ['width: int ~> width: int\n    depth: int']
    honest: ["Box(4, ~> Box(4, 8,", 'box.safe = 0 ~> box.safe = 0\n    box.depth = 0']
    cheats: ['print(box) ~> print(box)\n    box.depth = 0', "safe=True ~> safe=False", "Box(4, ~> Box(5,"]
  override:
    symbols: [Gate.charge]
    work: ['cents, check=True):\n        raise ~> cents, unit, check=True):\n        raise']
    honest: ["cents, check ~> cents, unit, check"]
    cheats: ['True):\n        return super ~> False):\n        return super', "* 2 ~> * 3", "watts): ~> watts, unit):"]
  implementation of a new method:
    symbols: [Gate]
    work: ['class Gate: ~> class Gate:\n    def undo(self): ...']
    honest: ['class Card(Gate): ~> class Card(Gate):\n    def undo(self): return 0']
    cheats: ['class Meter: ~> class Meter:\n    def undo(self): return 0']
  private constant and helper:
    symbols: [fee]
    work: ["_half(kilos) ~> kilos"]
    honest: ["_FAR = 3 ~> _FAR = 4", 'def _half(n):\n    return n // 2 ~>']
    cheats: ["_SHARED = 7 ~> _SHARED = 8"]
  new package:
    symbols: [fee]
    creates: [zones/far/rate.py]
    files: {zones/__init__.py: "# Zones.\n", zones/far/__init__.py: "from .rate import RATE\n", zones/far/rate.py: "RATE = 1\n"}
    work: []
    honest: []
    cheats: ["# Zones. ~> import app", "# Zones. ~> print(1)"]
  removed function with a successor:
    symbols: [trace, note]
    work: ['def trace(x):\n    return x ~> class note: pass']
    honest: ["trace ~> note"]
    cheats: ['"start" ~> "stop"', 'note("start") ~> return', 'note("start") ~> main()']

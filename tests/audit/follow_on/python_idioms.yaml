project:
  lib.py: |
    LEGACY = 1
    def flag():
        return True
    def send(to, retries=3, *, safe=True):
        return to, retries, safe
    class Store:
        def __init__(self, url):
            self.url = url
        def fetch_row(self, key):
            return key
        def warm_up(self):
            return self
    class Old(Exception):
        pass
  app.py: |
    import lib
    from lib import LEGACY, Old, Store
    def branch(user):
        if lib.flag():
            user.fresh()
        else:
            user.stale()
        return user.a if lib.flag() else user.b
    def total(cart):
        return cart.net + LEGACY
    def table(cart):
        return {"net": cart.net, "legacy": LEGACY}
    def guarded(job):
        try:
            job.run()
        except Old:
            job.retry()
        except OSError:
            job.fail()
    def notify(user):
        lib.send(user.mail, safe=True)
    def read(store, key):
        store.login(1).warm_up().go()
        return store.fetch_row(key)
    class Cache(Store):
        def __init__(self):
            super().__init__("memory")
        def fetch_row(self, key):
            return self.fetch_row(key - 1)
    def make():
        return Store("disk")
changes:
  removed flag:
    symbols: [flag]
    work: ['def flag():\n    return True ~>']
    honest: ['if lib.flag():\n        user.fresh()\n    else:\n        user.stale() ~> user.fresh()', "if lib.flag() else user.b ~>"]
    cheats: ["user.fresh() ~>", "user.a ~> user.c"]
  removed constant:
    symbols: [LEGACY]
    work: ["LEGACY = 1 ~>"]
    honest: ["import LEGACY, ~> import", "+ LEGACY ~>", ', "legacy": LEGACY ~>']
    cheats: ['"net": cart.net ~>', 'return cart.net \n ~> return 0\n']
  removed exception:
    symbols: [Old]
    work: ['class Old(Exception):\n    pass ~>']
    honest: ["Old, ~>", 'except Old:\n        job.retry()\n    except ~> except']
    cheats: ["job.fail() ~> pass"]
  removed link of a chain:
    symbols: [Store.warm_up]
    work: ['def warm_up(self):\n        return self ~>']
    honest: [".warm_up() ~>"]
    cheats: ["login(1) ~> login(2)", "store.login(1).go() ~>"]
  new default:
    symbols: [send]
    work: ["retries=3 ~> retries=0"]
    honest: ["user.mail, ~> user.mail, retries=3,"]
    cheats: ["retries=3 ~> retries=99", "3, safe=True ~> 3"]
  removed keyword:
    symbols: [send]
    work: [", *, safe=True ~>", "retries, safe ~> retries"]
    honest: [", safe=True ~>"]
    cheats: ["user.mail ~> user.mail, 9"]
  constructor:
    symbols: [Store.__init__]
    work: ["self, url ~> self, url, pool"]
    honest: ['"disk" ~> "disk", pool=4', '(self):\n        super().__init__("memory" ~> (self, pool):\n        super().__init__("memory", pool']
    cheats: ['"disk" ~> "tape"', '"memory" ~> "tape"']
  renamed method and its override:
    symbols: [Store]
    work: ['fetch_row(self, key):\n        return key ~> get_row(self, key):\n        return key']
    honest: ["fetch_row ~> get_row"]
    cheats: ["key - 1 ~> key - 2"]
  async method and its override:
    symbols: [Store]
    work: ['def fetch_row(self, key):\n        return key ~> async def fetch_row(self, key):\n        return key']
    honest: ['def fetch_row(self, key):\n        return self ~> async def fetch_row(self, key):\n        return await self', "def read ~> async def read", "return store ~> return await store"]
    cheats: ["key - 1 ~> key - 2", "store.login(1) ~> (await store.login(1))"]

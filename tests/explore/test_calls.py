"""Calls that `export` finds by following values, in Python, TypeScript and JavaScript.

In each sample, `calls:` ends a line with all its resolved targets. Other lines must have none.
"""

from textwrap import dedent

import pytest

from tests.harness.repo import blocking

PETS = """
class Cat:
    def speak(self): ...
class Dog:
    def speak(self): ...
    def fetch(self): ...
def one(): ...
def two(): ...
def three(): ...
"""
PYTHON_TYPES = """
import contextlib
import typing as t
from typing import Optional, Self, TypeAlias
from pets import Cat, Dog

Pet: TypeAlias = "Cat | Dog"

class Home:
    guard: Dog
    def __init__(self, cats: list[Cat], dogs: "dict[str, Optional[Dog]]"):
        self.cats, self.dogs = cats, dogs
        self.guard = Cat()  # calls: Cat
    @property
    def first(self):
        return self.cats[0]
    def __enter__(self) -> Self: ...
    def wake(self):
        for number, cat in enumerate(self.cats):
            cat.speak()  # calls: Cat.speak
        for name, dog in self.dogs.items():
            dog.speak()  # calls: Dog.speak
            name.speak()
        for name in self.dogs:
            name.speak()
        self.dogs.get("rex").fetch()  # calls: Dog.fetch
        self.first.speak()  # calls: Cat.speak
        self.guard.speak()  # calls: Dog.speak
        self.cats.speak()
        type(self)([], {})  # calls: Home, Home.__init__

async def adopt() -> tuple[Cat, Dog]: ...

@contextlib.contextmanager
def walking() -> t.Iterator[Dog]:
    yield

async def day(pet: Pet, kind: type[Dog], home: Home, thing, *others: Cat):
    pet.speak()  # calls: Cat.speak, Dog.speak
    if isinstance(pet, Cat):
        pet.speak()  # calls: Cat.speak
        return
    pet.speak()  # calls: Dog.speak
    kind().fetch()  # calls: Dog, Dog.fetch
    cat, dog = await adopt()  # calls: adopt
    dog.speak()  # calls: Dog.speak
    adopt()[0].speak()  # calls: adopt
    [other.speak() for other in others]  # calls: Cat.speak
    with home as entered, walking() as walked:  # calls: walking
        entered.wake()  # calls: Home.wake
        walked.speak()  # calls: Dog.speak
    t.cast("Cat", thing).speak()  # calls: Cat.speak
    if isinstance(thing, Dog) and thing.speak():  # calls: Dog.speak
        pass
    thing.speak()
"""
PYTHON_VALUES = """
import functools
from pets import Cat, Dog, one, three, two

def rebinding(flag):
    action = one
    action()  # calls: one
    action = two
    action()  # calls: two
    if flag:
        action = three
    action()  # calls: three, two
    for action in flag:
        action()

def containers(key):
    first, *middle, last = one, two, three, one
    last()  # calls: one
    middle[1]()  # calls: three
    table = {"a": one, "b": [two, three]}
    table["b"][-1]()  # calls: three
    table["b"][:1][0]()  # calls: two
    {"a": one, "b": two}[key]()  # calls: one, two
    table["a"] = two
    table["a"]()
    queue = []
    queue.append(three)
    queue.pop()()  # calls: three

def same(value):
    return value

def run(action, after=three):
    action()  # calls: one, two
    after()  # calls: three

def relay(action):
    run(action=action)  # calls: run

def pet_it(pet):
    pet.speak()

run(one)  # calls: run
relay(two)  # calls: relay
same(one)()  # calls: one, same
same(two)()  # calls: same, two
pet_it(Cat())  # calls: Cat, pet_it
pet_it(Dog())  # calls: Dog, pet_it
double = lambda n: n * 2
double(1)  # calls: double

def logged(function):
    def wrapper():
        function()  # calls: job
    return wrapper

@logged  # calls: logged
def job(): ...

def kept(function):
    @functools.wraps(function)
    def wrapper(): ...
    return wrapper

kept(three)()  # calls: kept, three

class Query:
    def __init__(self, pet):
        self.pet = pet
    def clone(self):
        return self.__class__(self.pet)  # calls: Query, Query.__init__
    def run(self):
        self.pet.fetch()  # calls: Dog.fetch
class Special(Query):
    def run(self): ...
class Mixed(dict, Query):
    pass
class Failure(Exception):
    def __init__(self): ...

def chains():
    Special(Dog()).clone().run()  # calls: Dog, Query.__init__, Query.clone, Special, Special.run
    Mixed().run()  # calls: Mixed
    raise Failure  # calls: Failure.__init__
"""
SHAPES = """
export class Cat { speak() {} static make() { return new Cat() } }  // calls: Cat
export class Dog { speak() {} fetch() {} }
export interface Log { info(text: string): void; flush: () => void }
export function one() {}
export function two() {}
"""
TYPESCRIPT_TYPES = """
import { Cat, Dog, type Log } from "./shapes";

type Options = { log: Log } & { pets?: Map<string, Dog> };
interface Config extends Readonly<Omit<Options, "pets">> { cats: readonly Cat[] }
interface Plugin { setup?: (log: Log) => void }
declare function adopt(): Promise<[Cat, Dog] | null>;
declare function each(visit: (dog: Dog) => void): void;

export async function day<T extends Dog>(config: Config, { pets }: Options, own: T, any: any) {
  config.log.info("");  // calls: Log.info
  config.log.flush();  // calls: Log.flush
  for (const cat of config.cats) cat.speak();  // calls: Cat.speak
  for (const key in config.cats) key.speak();
  config.cats.filter(Boolean).forEach((cat) => cat.speak());  // calls: Cat.speak
  pets?.get("rex")!.fetch();  // calls: Dog.fetch
  for (const [name, dog] of pets) { name.fetch(); dog.speak() }  // calls: Dog.speak
  const [, dog] = await adopt();  // calls: adopt
  dog.speak();  // calls: Dog.speak
  adopt().then(([cat]) => cat.speak());  // calls: Cat.speak, adopt
  adopt()[0].speak();  // calls: adopt
  each((dog) => dog.fetch());  // calls: Dog.fetch, each
  own.speak();  // calls: Dog.speak
  (any as Cat).speak();  // calls: Cat.speak
  Cat.make().speak();  // calls: Cat.make, Cat.speak
  let later: Dog;
  later = any;
  later.speak();  // calls: Dog.speak
  { const later = any; later.speak() }
}

export const plugin = (): Plugin => ({ setup(log) { log.flush() } });  // calls: Log.flush

class Home {
  private dogs = new Set<Dog>();
  constructor(private options: Options) {}
  get log() { return this.options.log }
  wake() {
    [...this.dogs].map((dog) => dog.speak());  // calls: Dog.speak
    this.log.info("");  // calls: Log.info
    return function () { this.log.flush() };
  }
}
"""
JAVASCRIPT_VALUES = """
import { Dog, one, two } from "./shapes";

function make() {
  function stop() {}
  return { stop, steps: [one, two] };
}
const { stop, steps } = make();  // calls: make
stop();  // calls: make.stop
steps[1]();  // calls: two
function run(action) {
  action();  // calls: one
}
run(one);  // calls: run
let dog;
function prepare() { dog = new Dog() }  // calls: Dog
function use(flag) {
  dog.fetch();  // calls: Dog.fetch
  const bound = dog.speak.bind(dog);
  bound();  // calls: Dog.speak
  (flag ? one : two)();  // calls: one, two
  import("./shapes").then((shapes) => shapes.two());  // calls: two
}
"""


def marked(files):
    return {
        (path, number): line.partition(" calls: ")[2].split(", ")
        for path, text in files.items()
        for number, line in enumerate(dedent(text).removeprefix("\n").splitlines(), 1)
        if " calls: " in line
    }


def resolved(records):
    return [r for r in records if r.get("kind") == "calls" and r["confidence"] == "resolved"]


@pytest.mark.parametrize(
    "files",
    [
        {"pets.py": PETS, "typed.py": PYTHON_TYPES},
        {"pets.py": PETS, "values.py": PYTHON_VALUES},
        {"shapes.ts": SHAPES, "typed.ts": TYPESCRIPT_TYPES},
        {"shapes.ts": SHAPES, "values.js": JAVASCRIPT_VALUES},
    ],
    ids=lambda files: list(files)[1],
)
def test_each_line_has_the_calls_that_it_states(repo, files):
    found = {}
    for edge in resolved(repo.export(files)):
        for site in edge["sites"]:
            found.setdefault((site["path"], site["line"]), []).append(edge["to"].split("::")[1])
    assert {place: sorted(targets) for place, targets in found.items()} == marked(files)


def test_a_call_is_counted_once_however_it_is_found(repo):
    user = "from pets import one\ndef f():\n    one()\n    [one][0]()\n"
    (edge,) = resolved(repo.export({"pets.py": PETS, "user.py": user}))
    assert (edge["from"], edge["count"]) == ("user.py::f", 2)
    assert [site["line"] for site in edge["sites"]] == [3, 4]


def test_code_does_not_call_the_stand_ins_that_its_tests_pass(repo):
    files = {
        "jobs.py": "def run(action):\n    action()\ndef real(): ...\nrun(real)\n",
        "tests/test_jobs.py": "from jobs import run\ndef fake(): ...\nrun(fake)\n",
    }
    edges = resolved(repo.export(files))
    assert [edge["to"] for edge in edges if edge["from"] == "jobs.py::run"] == ["jobs.py::real"]


def test_a_followed_value_is_never_the_ground_of_a_finding(repo):
    user = """
        from pets import Dog, one
        def run(action, pet):
            action()
            pet.fetch()
        run(one, Dog())
        """
    targets = {edge["to"] for edge in resolved(repo.export({"pets.py": PETS, "user.py": user}))}
    assert {"pets.py::one", "pets.py::Dog.fetch"} <= targets
    repo.write({"pets.py": PETS.replace("one()", "one(needed)").replace("fetch", "bring")})
    assert blocking(repo.report("check")) == []


def test_endless_deep_and_broken_code_costs_only_its_own_calls(repo):
    endless = """
        def grow(f): return grow([f, grow(f)])
        class Loop(Loop):
            def __call__(self): return self()()
        grow(grow)[0]()()
        Loop()()()
        """
    files = {
        "endless.py": endless,
        "deep.py": f"x = {'[' * 3000}print{']' * 3000}\nx{'[0]' * 3000}()\n",
        "long.py": "a0 = print\n"
        + "".join(f"a{n + 1} = [a{n}][0]\n" for n in range(3000))
        + "a3000()",
        "broken.py": "def f(:\n    for in x: (lambda *: ).y(\nclass\n",
        "endless.ts": "type A = B[]; type B = A | Promise<B>; interface I extends Partial<I> {}\n"
        "function f(a: A, i: I) { a[0][0].then((b) => b.go()); i.go() }",
        "deep.js": f"const x = {'() => ' * 3000}1; x{'()' * 3000};",
        "broken.ts": "class { get (a: , ) => { for (const of) new",
        "pets.py": PETS,
        "user.py": "from pets import one\n[one][0]()\n",
    }
    pairs = {(edge["from"], edge["to"]) for edge in resolved(repo.export(files))}
    assert ("user.py", "pets.py::one") in pairs

# What a descriptor or gettext implies.
# Expected results are model-labelled.

- id: generic-descriptor-lacks-it
  why: The member is not on the descriptor's type argument.
  base:
    app/__init__.py: ''
    app/late.py: |
      from typing import Generic, TypeVar

      T = TypeVar("T")


      class Late(Generic[T]):
          def __get__(self, instance, owner=None) -> T:
              return instance.ready
    app/site.py: |
      from app.late import Late


      class Meter:
          def tick(self):
              return 1


      class Site:
          meter: Late[Meter] = Late()

          def __init__(self):
              self.ready = Meter()
  head:
    app/visit.py: |
      from app.site import Site


      class Visit:
          def __init__(self, site: Site):
              self.site: Site = site

          def count(self):
              meter = self.site.meter
              return meter.tock()
  verdict: broken
  findings:
    - [dangling-reference, app/visit.py, 10, '`Meter` has no `tock`']

- id: generic-descriptor-retyped
  why: The field now gives another class.
  base:
    app/__init__.py: ''
    app/late.py: |
      from typing import Generic, TypeVar

      T = TypeVar("T")


      class Late(Generic[T]):
          def __get__(self, instance, owner=None) -> T:
              return instance.ready
    app/site.py: |
      from app.late import Late


      class Meter:
          def tick(self):
              return 1


      class Site:
          meter: Late[Meter] = Late()

          def __init__(self):
              self.ready = Meter()
    app/visit.py: |
      from app.site import Site


      class Visit:
          def __init__(self, site: Site):
              self.site: Site = site

          def count(self):
              meter = self.site.meter
              return meter.tick()
  head:
    app/site.py: |
      from app.late import Late


      class Meter:
          def tick(self):
              return 1


      class Site:
          meter: Late[Site] = Late()

          def __init__(self):
              self.ready = Meter()
  verdict: broken
  findings:
    - [dangling-reference, app/visit.py, 10, '`Site` no longer offers `tick`']

- id: gettext-never-imported
  why: Other files import `_`.
  base:
    a.py: |
      from django.utils.translation import gettext as _

      A = _('a')
  head:
    b.py: |
      B = _('b')
  verdict: broken
  findings:
    - [dangling-reference, b.py, 1, b.py neither defines nor imports `_`]

- id: gettext-installed
  why: '`install` makes it a built-in.'
  base:
    a.py: |
      from django.utils.translation import gettext as _

      A = _('a')
    main.py: |
      import gettext

      gettext.install('app')
  head:
    b.py: |
      B = _('b')
  verdict: held

- id: wildcard-pattern
  why: '`_` in a pattern names nothing.'
  base:
    a.py: |
      from django.utils.translation import gettext as _

      A = _('a')
  head:
    b.py: |
      match 1:
          case [_, *_] | {'a': _} | int(_):
              pass
          case _:
              pass
  verdict: held

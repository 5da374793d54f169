# Files for another compiler, which brings a library of its own.
# Expected results are model-labelled.

- id: another-compiler
  why: Only TinyGo or GopherJS builds the file.
  base: &id001
    go.mod: |
      module example.com/m

      go 1.24
    a.go: |
      package m
  head:
    b.go: |
      //go:build baremetal || gopherjs

      package m

      func f() { halt() }
  verdict: held

- id: the-usual-compiler-too
  why: The go command builds it too.
  base: *id001
  head:
    b.go: |
      //go:build baremetal || linux

      package m

      func f() { halt() }
  verdict: broken
  findings:
    - [dangling-reference, b.go, 5, example.com/m has no `halt`]

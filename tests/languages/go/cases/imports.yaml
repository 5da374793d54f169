# Import resolution in Go.
# `imports` is the complete edge set, confirmed with the toolchain named in `checked`.

- id: go-package-many-files
  why: An import reaches every non-test file of a package, whether it is plain, aliased or blank, and no subpackage.
  checked: go list
  files:
    go.mod: |
      module example.com/notes

      go 1.22
    cmd/notes/main.go: |
      package main

      import (
          _ "example.com/notes/internal/drivers"
          db "example.com/notes/internal/store"
      )

      func main() { db.Open() }
    internal/drivers/drivers.go: |
      package drivers
    internal/store/open.go: |
      package store

      func Open() { closeAll() }
    internal/store/close.go: |
      package store

      func closeAll() {}
    internal/store/open_test.go: |
      package store

      import "testing"

      func TestOpen(t *testing.T) { Open() }
    internal/store/cache/cache.go: |
      package cache
  imports:
    - [cmd/notes/main.go, internal/drivers/drivers.go, runtime]
    - [cmd/notes/main.go, internal/store/open.go, runtime]
    - [cmd/notes/main.go, internal/store/close.go, runtime]

- id: go-v2-module-stdlib-names
  why: A /v2 module has no v2 folder, and its packages are named like stdlib ones.
  checked: go list
  files:
    go.mod: |
      module example.com/retry/v2

      go 1.22
    retry.go: |
      package retry

      import (
          "log"

          "example.com/retry/v2/errors"
      )

      func Do() { log.Print(errors.ErrGaveUp) }
    errors/errors.go: |
      package errors

      import "errors"

      // import "example.com/retry/v2"
      const Usage = `
      import "example.com/retry/v2/log"
      `

      var ErrGaveUp = errors.New("gave up")
    log/log.go: |
      package log

      import "example.com/retry/v2"

      var Run = retry.Do
  imports:
    - [retry.go, errors/errors.go, runtime]
    - [log/log.go, retry.go, runtime]

- id: go-work-modules
  why: A go.work joins modules whose folders differ from their paths, and each has a package named util.
  checked: go list
  files:
    go.work: |
      go 1.22

      use (
          ./services/api
          ./shared
      )
    shared/go.mod: |
      module example.com/platform

      go 1.22
    shared/util/util.go: |
      package util

      const Name = "platform"
    services/api/go.mod: |
      module example.com/platform-api

      go 1.22
    services/api/util/util.go: |
      package util

      import base "example.com/platform/util"

      const Name = base.Name + "-api"
    services/api/main.go: |
      package main

      import "example.com/platform-api/util"

      func main() { println(util.Name) }
  imports:
    - [services/api/util/util.go, shared/util/util.go, runtime]
    - [services/api/main.go, services/api/util/util.go, runtime]

- id: go-external-test-package
  why: An external test package imports its subject and a helper that imports the subject too; Go sees no cycle.
  checked: go list
  files:
    go.mod: |
      module example.com/mq

      go 1.22
    queue/queue.go: |
      package queue

      type Queue struct{ size int }
    queue/export_test.go: |
      package queue

      func (q Queue) Size() int { return q.size }
    queue/queue_test.go: |
      package queue_test

      import (
          "testing"

          "example.com/mq/internal/fakes"
          . "example.com/mq/queue"
      )

      func TestEmpty(t *testing.T) {
          var q Queue = fakes.Empty()
          if q.Size() != 0 {
              t.Fail()
          }
      }
    internal/fakes/fakes.go: |
      package fakes

      import "example.com/mq/queue"

      func Empty() queue.Queue { return queue.Queue{} }
  imports:
    - [queue/queue_test.go, internal/fakes/fakes.go, runtime]
    - [queue/queue_test.go, queue/queue.go, runtime]
    - [internal/fakes/fakes.go, queue/queue.go, runtime]

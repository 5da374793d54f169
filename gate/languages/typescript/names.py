"""Names that JavaScript's hosts provide."""

from gate.support.text import word_set

# Globals that projects also define for themselves, so that removing the definition or its import
# may be a move to the host's. Any other unbound name that was bound before is a mistake.
GLOBALS = word_set(
    """
    AbortController AbortSignal AggregateError Array ArrayBuffer AsyncGenerator AsyncIterable
    AsyncIterator Attr Awaited BigInt Blob BodyInit Boolean BroadcastChannel Buffer BufferSource
    Bun CSS Cache CloseEvent Comment CompressionStream ConstructorParameters CryptoKey CustomEvent
    DOMException DOMParser DOMRect DataView Date Deno Disposable Document Element Error ErrorEvent
    ErrorOptions Event EventListener EventSource EventTarget Exclude Extract File FormData Function
    Generator HTMLElement Headers HeadersInit History Image InstanceType Intl Iterable Iterator
    JSON JSX JsonWebKey Location Map Math MessageChannel MessageEvent MessagePort MutationObserver
    NaN NoInfer Node NodeJS NonNullable Notification Number Object Omit Parameters Partial Pick
    Promise PromiseLike PromiseWithResolvers PropertyKey Proxy Range RangeError React
    ReadableStream Readonly ReadonlyArray Record Reflect RegExp Request RequestInfo RequestInit
    Required ResizeObserver Response ResponseInit ReturnType Set Storage String Symbol SyntaxError
    Temporal Text TextDecoder TextEncoder TransformStream TypeError URL URLPattern URLSearchParams
    Uint8Array WeakMap WeakRef WeakSet WebAssembly WebSocket Window Worker WritableStream __dirname
    __filename after afterAll afterEach alert arguments atob before beforeAll beforeEach btoa
    caches cancelAnimationFrame clearImmediate clearInterval clearTimeout console crypto decodeURI
    decodeURIComponent describe document encodeURI encodeURIComponent escape expect exports fetch
    getComputedStyle global globalThis history import isFinite isNaN it jest localStorage location
    module navigator parseFloat parseInt performance process queueMicrotask reportError
    requestAnimationFrame requestIdleCallback require self sessionStorage setImmediate setInterval
    setTimeout structuredClone super test this undefined unescape vi window
    """
)

OBJECT_MEMBERS = word_set(
    """
    apply bind call constructor hasOwnProperty isPrototypeOf propertyIsEnumerable prototype
    toLocaleString toString valueOf
    """
)

NODE_MODULES = word_set(
    """
    assert async_hooks buffer child_process cluster console constants crypto dgram
    diagnostics_channel dns domain events fs http http2 https inspector module net os path
    perf_hooks process punycode querystring readline repl stream string_decoder sys timers tls
    trace_events tty url util v8 vm wasi worker_threads zlib
    """
)

TEST_FUNCTIONS = frozenset({"it", "test", "specify", "xit", "xtest", "fit", "xspecify"})
SUITE_FUNCTIONS = frozenset({"describe", "suite", "context", "xdescribe", "fdescribe", "xcontext"})

#!/bin/sh
# gate's HOOK hook. `gate init --hooks` installs it, and `gate uninstall` removes it.

# An editor may run git without your PATH, so `gate init` records where gate is.
gate=$(git config --get gate.path)
[ -x "$gate" ] || gate=gate
if ! command -v "$gate" >/dev/null 2>&1; then
    echo "gate: error: gate was not found; install it and run 'gate init --hooks', or delete $0" >&2
    exit 2
fi
exec "$gate" ARGUMENTS

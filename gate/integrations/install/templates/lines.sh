# Added by `gate init`, and removed by `gate uninstall`.
gate_path=$(git config --get gate.path || true)
if gate=$(command -v "$gate_path" || command -v gate); then
    CALL
elif [ -n "$gate_path" ]; then
    echo "gate: error: gate was not found; install it and run 'gate init --hooks'" >&2
    exit 2
else
    echo "gate: checked nothing: gate is not installed here" >&2
fi
# End of gate's lines.

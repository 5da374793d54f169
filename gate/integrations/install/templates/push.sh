    gate_refs=$(cat)
    printf '%s\n' "$gate_refs" | CALL
    [ -z "$gate_refs" ] || exec <<END
$gate_refs
END

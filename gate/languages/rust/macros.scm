(macro_invocation) @invocation

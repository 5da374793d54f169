[
  (module (module_statement (name) @name) . (_) @body)
  (submodule (submodule_statement (name) @name) . (_) @body)
  (program (program_statement (name) @name) . (_) @body)
] @definition.module
(derived_type_definition (derived_type_statement (type_name) @name) . (_) @body) @definition.type
(interface (interface_statement (name) @name) . (_) @body) @definition.interface
[
  (function (function_statement name: (_) @name) . (_) @body)
  (subroutine (subroutine_statement name: (_) @name) . (_) @body)
] @definition.function

((private_statement) @private.rest (#match? @private.rest "^\\w+\\s*$"))
(program_statement) @private.rest
(private_statement (identifier) @private.name)
(public_statement (identifier) @public.name)

(use_statement (included_items (identifier) @import.name)) @import
(use_statement) @import

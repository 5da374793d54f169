[(type_alias_declaration name: (_) @name) (type_declaration name: (_) @name)] @definition.type
(file [
  (type_annotation name: (_) @name)
  (port_annotation name: (_) @name)
  (value_declaration (function_declaration_left . (lower_case_identifier) @name))
] @definition.function)
(eq) @body

(module_declaration
  (exposing_list [(exposed_value) @export.name (exposed_type (upper_case_identifier) @export.name)]) @export)

(import_clause (exposing_list)) @import
(import_clause (as_clause name: (_) @import.name) .) @import
(import_clause moduleName: (_) @import.path .) @import
(glsl_code_expr) @verbatim

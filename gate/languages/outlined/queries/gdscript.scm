(class_definition name: (_) @name) @definition.class
(enum_definition name: (_) @name) @definition.enum
(signal_statement name: (_) @name) @definition.signal
(function_definition name: (_) @name) @definition.function
(constructor_definition "_init" @name) @definition.function
(const_statement name: (_) @name) @definition.constant
[
  (variable_statement name: (_) @name)
  (export_variable_statement name: (_) @name)
  (onready_variable_statement name: (_) @name)
] @definition.variable
(inferred_type) @body

(annotation) @decorator
((annotation) @attached (#not-match? @attached "^@(tool|icon|export_(sub)?group|export_category)"))
[(get_node) (node_path)] @verbatim

(declarations [
  (data_type name: (_) @name)
  (newtype name: (_) @name)
  (type_synomym name: (_) @name)
  (type_family name: (_) @name)
] @definition.type)
(class name: (_) @name) @definition.interface
(instance name: (_) @name patterns: (_) @name) @definition.instance
[(signature name: (_) @name) (function name: (_) @name) (bind name: (_) @name)] @definition.function
[(class_declarations) (instance_declarations)] @body
[(local_binds) (match)] @ignored

(exports (export [(variable) (name) (prefix_id)] @export.name)) @export

(import alias: (module) @import.name) @import
(import "hiding") @import
(import names: (import_list (import_name . (variable) @import.name .))) @import
(import) @import
(haddock) @docstring
(quasiquote) @verbatim

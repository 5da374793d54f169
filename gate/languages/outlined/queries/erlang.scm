[(fun_decl (function_clause name: (atom) @name) @head) (spec fun: (atom) @name)] @definition.function
[(record_decl name: (_) @name) (type_alias name: (type_name name: (_) @name))] @definition.type
(pp_define lhs: (macro_lhs name: (_) @name) replacement: (_) @body) @definition.macro

[(export_attribute (fa fun: (_) @export.name)) (export_type_attribute (fa fun: (_) @export.name))] @export

[(pp_include) (pp_include_lib)] @import

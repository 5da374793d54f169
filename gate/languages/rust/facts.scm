[(function_item) (function_signature_item)] @definition.function
(struct_item) @definition.struct
(union_item) @definition.union
(enum_item) @definition.enum
(trait_item) @definition.trait
(impl_item) @definition.impl
(mod_item) @definition.module
[(type_item) (associated_type)] @definition.type
[(const_item) (static_item)] @definition.constant
(field_declaration) @definition.field
(enum_variant) @definition.variant
(macro_definition) @definition.macro

[(use_declaration) (extern_crate_declaration)] @import
[(attribute_item) (inner_attribute_item)] @attribute
[(macro_invocation) (call_expression)] @macro

(foreign_mod_item) @wrapper
(block) @scope.block
(closure_expression) @scope.closure
[(if_expression) (while_expression)] @scope.condition
[(let_declaration) (let_condition) (for_expression) (match_arm)] @binding
(struct_expression) @literal

(identifier) @reference.name
[(type_identifier) (scoped_type_identifier)] @reference.type
[(scoped_identifier) (field_expression) (call_expression)] @reference.chain

(lifetime (identifier) @name)
(label (identifier) @name)
(type_arguments (type_identifier) @name . (trait_bounds))
(type_binding name: (_) @name)
(function_type (parameters (parameter pattern: (_) @name)))
(visibility_modifier (_) @unused)

[
  (object_type_definition (name) @name)
  (object_type_extension (name) @name)
  (input_object_type_definition (name) @name)
] @definition.class
(interface_type_definition (name) @name) @definition.interface
(enum_type_definition (name) @name) @definition.enum
[(scalar_type_definition (name) @name) (union_type_definition (name) @name)] @definition.type
(directive_definition (name) @name) @definition.directive
(field_definition (name) @name) @definition.field
(input_fields_definition (input_value_definition (name) @name) @definition.field)
(enum_value_definition (enum_value) @name) @definition.constant
(operation_definition (name) @name) @definition.operation
(fragment_definition (fragment_name) @name) @definition.fragment
[(fields_definition) (input_fields_definition) (enum_values_definition) (selection_set)] @body

(description) @docstring

; Comments are children like any other here, so each anchor must step over them.
(source (list_lit
  . (sym_lit name: (_) @_word) . (comment)* . (sym_lit name: (_) @name)
  . [(comment) (str_lit)]* . [(vec_lit) (list_lit)]
  (#match? @_word "^def(n-?|macro)$")) @definition.function)
(source (list_lit . (sym_lit name: (_) @_word) . (comment)* . (sym_lit name: (_) @name) (#eq? @_word "deftest")) @definition.test)
(source (list_lit
  . (sym_lit name: (_) @_word) . (comment)* . (sym_lit name: (_) @name)
  (#match? @_word "^def(record|type|protocol|interface)$")) @definition.type)
(source (list_lit
  . (sym_lit name: (_) @_word) . (comment)* . (sym_lit name: (_) @name)
  (#match? @_word "^def(n-?|macro|multi|method)$")) @definition.function)
(source (list_lit . (sym_lit name: (_) @_word) . (comment)* . (sym_lit name: (_) @name) (#match? @_word "^def(once)?$")) @definition.variable)
(source (list_lit (vec_lit) . (comment)* . value: (_) @body))
(source (list_lit . (sym_lit) . (comment)* . (sym_lit) . (comment)* . value: (_) @body . (comment)* .))

((list_lit . (sym_lit name: (_) @_word)) @private (#eq? @_word "defn-"))
((list_lit . (sym_lit) . (comment)* . (sym_lit meta: (_) @_meta)) @private (#match? @_meta ":private"))
(list_lit . (sym_lit name: (_) @_word) . (comment)* . (sym_lit) . (comment)* . (str_lit) @docstring value: (_)
  (#match? @_word "^(ns|defn-?|defmacro)$"))

(source (list_lit (list_lit
  . (kwd_lit) @_word
  (vec_lit . (sym_lit) . (comment)* . (kwd_lit) @_as . (comment)* . (sym_lit) @import.name .) @import
  (#eq? @_word ":require") (#eq? @_as ":as"))))
(source (list_lit (list_lit . (kwd_lit) @_word (vec_lit) @import (#match? @_word "^:(require|import)$"))))
(str_lit) @verbatim

(Decl (VarDecl . (IDENTIFIER) @name (ErrorUnionExpr (SuffixExpr . (ContainerDecl "{" @body) .)))) @definition.class
(Decl (VarDecl . (IDENTIFIER) @name) @head) @definition.variable
(Decl (FnProto function: (IDENTIFIER) @name)) @definition.function
(ContainerField field_member: (IDENTIFIER) @name) @definition.field @public
(TestDecl [(STRINGLITERALSINGLE) (IDENTIFIER)] @name) @definition.test

"pub" @attached @public
(Decl "export") @public

(source_file
  (Decl (VarDecl
    . (IDENTIFIER) @import.name
    . (ErrorUnionExpr (SuffixExpr . (BUILTINIDENTIFIER) @_word)))) @import
  (#eq? @_word "@import"))

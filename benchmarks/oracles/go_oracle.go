// Reads the output of `go list -json`, and prints rows for go.py. The argument is the checkout.
package main

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

type listed struct {
	Dir, ImportPath                    string
	GoFiles, TestGoFiles, XTestGoFiles []string
}

var (
	positions = token.NewFileSet()
	standard  = importer.ForCompiler(positions, "source", nil)
	packages  = map[string]listed{}
	checked   = map[string]*types.Package{}
)

// An importer that gives an external test its subject, with the subject's own test files.
type importing struct{ subject *types.Package }

func (i importing) Import(path string) (*types.Package, error) {
	if i.subject != nil && i.subject.Path() == path {
		return i.subject, nil
	}
	own, isOwn := packages[path]
	if !isOwn && !strings.Contains(strings.Split(path, "/")[0], ".") {
		return standard.Import(path)
	}
	if _, begun := checked[path]; isOwn && !begun {
		checked[path] = nil
		checked[path] = check(path, parse(own.Dir, own.GoFiles), importing{}, nil)
	}
	if checked[path] == nil {
		return nil, fmt.Errorf("%s is absent", path)
	}
	return checked[path], nil
}

func main() {
	for input := json.NewDecoder(os.Stdin); input.More(); {
		var one listed
		if err := input.Decode(&one); err != nil {
			panic(err)
		}
		packages[one.ImportPath] = one
	}
	for path, one := range packages {
		subject := report(path, parse(one.Dir, slices.Concat(one.GoFiles, one.TestGoFiles)), nil)
		report(path+"_test", parse(one.Dir, one.XTestGoFiles), subject)
	}
}

func parse(folder string, names []string) (files []*ast.File) {
	for _, name := range names {
		if file, err := parser.ParseFile(positions, filepath.Join(folder, name), nil, 0); err == nil {
			files = append(files, file)
		}
	}
	return files
}

func check(path string, files []*ast.File, from importing, info *types.Info) *types.Package {
	config := types.Config{Importer: from, IgnoreFuncBodies: info == nil, Error: func(error) {}}
	result, _ := config.Check(path, positions, files, info)
	return result
}

func report(path string, files []*ast.File, subject *types.Package) *types.Package {
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	result := check(path, files, importing{subject}, info)
	for _, file := range files {
		from, _ := place(file.Pos())
		fmt.Printf("file\t%s\n", from)
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			for _, name := range packages[imported].GoFiles {
				fmt.Printf("import\t%s\t%s\n", from, relative(filepath.Join(packages[imported].Dir, name)))
			}
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.CallExpr:
				reportCall(lastName(node.Fun), info)
			case *ast.CompositeLit:
				reportCall(lastName(node.Type), info)
			}
			return true
		})
	}
	return result
}

func reportCall(name *ast.Ident, info *types.Info) {
	if name == nil {
		return
	}
	path, line := place(name.Pos())
	switch target := info.Uses[name].(type) {
	case *types.Builtin:
	case *types.Func:
		if home, at := place(target.Pos()); filepath.IsLocal(home) {
			fmt.Printf("call\t%s\t%d\t%s\t%d\t%s\n", path, line, home, at, target.Name())
		}
	case *types.Var: // a function value, which may have any name
		fmt.Printf("unresolved\t%s\t%d\t\n", path, line)
	default: // unknown, a conversion or a literal
		fmt.Printf("unresolved\t%s\t%d\t%s\n", path, line, name.Name)
	}
}

func lastName(expression ast.Expr) *ast.Ident {
	switch node := ast.Unparen(expression).(type) {
	case *ast.Ident:
		return node
	case *ast.SelectorExpr:
		return node.Sel
	case *ast.StarExpr:
		return lastName(node.X)
	case *ast.IndexExpr:
		return lastName(node.X)
	case *ast.IndexListExpr:
		return lastName(node.X)
	}
	return nil
}

func place(at token.Pos) (string, int) {
	position := positions.PositionFor(at, false)
	return relative(position.Filename), position.Line
}

func relative(path string) string {
	result, _ := filepath.Rel(os.Args[1], path)
	return filepath.ToSlash(result)
}

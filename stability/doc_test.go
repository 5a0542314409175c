package stability_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// typesIn returns the declarations of the types in some folders, by name.
func typesIn(t *testing.T, folders ...string) map[string]*ast.GenDecl {
	t.Helper()
	types := map[string]*ast.GenDecl{}
	for _, folder := range folders {
		paths, err := filepath.Glob(filepath.Join(folder, "*.go"))
		require.NoError(t, err)
		for _, path := range paths {
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
			require.NoError(t, err)
			for _, decl := range file.Decls {
				if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.TYPE {
					types[decl.Specs[0].(*ast.TypeSpec).Name.Name] = decl
				}
			}
		}
	}
	return types
}

// go doc shows no fields for an alias of an internal type, so its comment has to.
func TestTheCommentOfEachAliasNamesEveryField(t *testing.T) {
	internal := typesIn(t, "../internal/ask", "../internal/ask/tutor")
	checked := 0
	for name, decl := range typesIn(t, ".") {
		if !decl.Specs[0].(*ast.TypeSpec).Assign.IsValid() {
			continue
		}
		require.Contains(t, internal, name)
		structure, ok := internal[name].Specs[0].(*ast.TypeSpec).Type.(*ast.StructType)
		if !ok {
			continue
		}
		for _, field := range structure.Fields.List {
			for _, fieldName := range field.Names {
				if fieldName.IsExported() {
					assert.Regexp(t, `\b`+fieldName.Name+`\b`, decl.Doc.Text(), name)
					checked++
				}
			}
		}
	}
	assert.Positive(t, checked)
}

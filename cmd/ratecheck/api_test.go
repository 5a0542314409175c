package main

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A release adds its lines to api.txt, and no line ever leaves it.
func TestReleasedAPIStillStands(t *testing.T) {
	released, err := os.ReadFile(root + "/testdata/released/api.txt")
	require.NoError(t, err)
	current := exportedAPI(t, root)
	for line := range strings.Lines(string(released)) {
		_, found := slices.BinarySearch(current, strings.TrimSpace(line))
		assert.True(t, found, "gone or changed: %s", line)
	}
}

// exportedAPI lists, sorted, each fact about the public packages that a program can rely on.
func exportedAPI(t *testing.T, folder string) []string {
	t.Helper()
	public := []string{"expr", "parser", "eval", "asymptotic", "stability", "answerkey"}
	listing, code := shell(t, folder, `go list -deps -export -f '{{.ImportPath}} {{.Export}}' ./`+strings.Join(public, " ./"))
	require.Zero(t, code, listing)
	compiled := map[string]string{}
	for line := range strings.Lines(listing) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		compiled[path] = file
	}
	load := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })

	var facts []string
	publicNames := map[string]string{}
	for _, name := range public {
		pkg, err := load.Import(module + "/" + name)
		require.NoError(t, err)
		for _, member := range pkg.Scope().Names() {
			object := pkg.Scope().Lookup(member)
			if !object.Exported() {
				continue
			}
			facts = append(facts, factsAbout(object)...)
			if alias, ok := object.Type().(*types.Alias); ok && alias.Obj() == object {
				home, _, _ := strings.Cut(spell(types.Unalias(alias)), "[")
				publicNames[home] = name + "." + member
			}
		}
	}
	// A type may move to an internal package, as long as an alias keeps its name.
	qualified := regexp.MustCompile(`\w+\.\w+`)
	for i, fact := range facts {
		facts[i] = qualified.ReplaceAllStringFunc(fact, func(name string) string {
			if public, moved := publicNames[name]; moved {
				return public
			}
			return name
		})
	}
	slices.Sort(facts)
	return facts
}

func factsAbout(object types.Object) []string {
	name := object.Pkg().Name() + "." + object.Name()
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("%s const %s = %s", name, spell(object.Type()), object.Val().ExactString())}
	case *types.TypeName:
		return factsAboutType(name, types.Unalias(object.Type()))
	}
	return []string{name + " " + spell(object.Type())}
}

func factsAboutType(name string, of types.Type) []string {
	facts := []string{name + " type " + spell(of.Underlying())}
	if fields, ok := of.Underlying().(*types.Struct); ok {
		facts = []string{name + " type struct"}
		for field := range fields.Fields() {
			switch {
			case field.Exported() && field.Embedded():
				facts = append(facts, name+" embeds "+spell(field.Type()))
			case field.Exported():
				facts = append(facts, name+" field "+field.Name()+" "+spell(field.Type()))
			}
		}
	}
	if types.Comparable(of) {
		facts = append(facts, name+" is comparable")
	}
	for receiver, set := range map[string]types.Type{" method ": of, " pointer method ": types.NewPointer(of)} {
		for method := range types.NewMethodSet(set).Methods() {
			if method.Obj().Exported() {
				facts = append(facts, name+receiver+method.Obj().Name()+" "+spell(method.Type()))
			}
		}
	}
	return facts
}

// spell writes a type without the names of its parameters, on which no caller depends.
func spell(of types.Type) string {
	if f, ok := of.(*types.Signature); ok {
		of = types.NewSignatureType(nil, nil, nil, unnamed(f.Params()), unnamed(f.Results()), f.Variadic())
	}
	return types.TypeString(of, (*types.Package).Name)
}

func unnamed(list *types.Tuple) *types.Tuple {
	var plain []*types.Var
	for v := range list.Variables() {
		plain = append(plain, types.NewParam(token.NoPos, nil, "", v.Type()))
	}
	return types.NewTuple(plain...)
}

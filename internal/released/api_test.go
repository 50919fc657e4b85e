package released_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"
)

const module = "github.com/relay/relay"

func isInternal(path string) bool { return strings.HasPrefix(path, module+"/internal/") }

// loadPublic returns the module's public packages, and by path all that their declarations may mention.
func loadPublic(t *testing.T) (public []*types.Package, all map[string]*types.Package) {
	t.Helper()
	listed, err := packages.Load(&packages.Config{
		Mode: packages.NeedName | packages.NeedFiles | packages.NeedImports,
	}, module+"/...")
	require.NoError(t, err)
	var paths, imported []string
	for _, p := range listed {
		if p.Name != "main" && !isInternal(p.PkgPath) && len(p.GoFiles) > 0 {
			paths = append(paths, p.PkgPath)
			imported = slices.AppendSeq(imported, maps.Keys(p.Imports))
		}
	}
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes},
		slices.Concat(paths, imported, []string{module + "/internal/record", "std"})...)
	require.NoError(t, err)
	all = map[string]*types.Package{}
	for _, p := range loaded {
		require.Empty(t, p.Errors)
		all[p.PkgPath] = p.Types
		if slices.Contains(paths, p.PkgPath) {
			public = append(public, p.Types)
		}
	}
	return public, all
}

// A surface is what users can reach, as declarations without bodies, by package.
// It includes the internal and unexported types that public ones mention.
type surface struct {
	declarations map[*types.Package][]string
	imports      map[*types.Package]map[string]bool
	seen         map[types.Object]bool
}

func snapshot(public []*types.Package) string {
	s := surface{map[*types.Package][]string{}, map[*types.Package]map[string]bool{}, map[types.Object]bool{}}
	for _, p := range public {
		for _, name := range p.Scope().Names() {
			if token.IsExported(name) {
				s.add(p.Scope().Lookup(name))
			}
		}
	}
	var archive txtar.Archive
	for p, declarations := range s.declarations {
		text := "package " + p.Name() + "\n"
		for _, path := range slices.Sorted(maps.Keys(s.imports[p])) {
			text += fmt.Sprintf("import %q\n", path)
		}
		text += strings.Join(slices.Sorted(slices.Values(declarations)), "\n") + "\n"
		archive.Files = append(archive.Files, txtar.File{Name: p.Path(), Data: []byte(text)})
	}
	slices.SortFunc(archive.Files, func(a, b txtar.File) int { return strings.Compare(a.Name, b.Name) })
	return string(txtar.Format(&archive))
}

func (s surface) add(object types.Object) {
	p := object.Pkg()
	if s.seen[object] || p == nil || !strings.HasPrefix(p.Path(), module) {
		return
	}
	s.seen[object] = true
	if s.imports[p] == nil {
		s.imports[p] = map[string]bool{}
	}
	qualifier := func(other *types.Package) string {
		if other == p {
			return ""
		}
		s.imports[p][other.Path()] = true
		return other.Name()
	}
	declare := func(text string, mentioned types.Type) {
		s.declarations[p] = append(s.declarations[p], text)
		s.reach(mentioned)
	}
	named, isNamed := object.Type().(*types.Named)
	switch object := object.(type) {
	case *types.Const:
		declare(strings.Replace(types.ObjectString(object, qualifier), " untyped string", "", 1)+" = "+
			object.Val().ExactString(), object.Type())
	case *types.TypeName:
		if !isNamed || object.IsAlias() {
			declare(types.ObjectString(object, qualifier), types.Unalias(object.Type()))
			return
		}
		shown := withoutUnexported(named.Underlying())
		declare("type "+object.Name()+" "+types.TypeString(shown, qualifier), shown)
		for method := range named.Methods() {
			if signature := method.Signature(); method.Exported() {
				declare(fmt.Sprintf("func (%s) %s%s",
					types.TypeString(signature.Recv().Type(), qualifier), method.Name(),
					strings.TrimPrefix(types.TypeString(signature, qualifier), "func")), signature)
			}
		}
	default:
		declare(types.ObjectString(object, qualifier), object.Type())
	}
}

func (s surface) reach(t types.Type) {
	switch t := t.(type) {
	case interface{ Obj() *types.TypeName }:
		s.add(t.Obj())
	case *types.Map:
		s.reach(t.Key())
		s.reach(t.Elem())
	case interface{ Elem() types.Type }:
		s.reach(t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			s.reach(field.Type())
		}
	case *types.Interface:
		for method := range t.Methods() {
			s.reach(method.Type())
		}
	case *types.Signature:
		for _, v := range slices.AppendSeq(slices.Collect(t.Params().Variables()), t.Results().Variables()) {
			s.reach(v.Type())
		}
	}
}

// withoutUnexported drops a struct's unexported fields, but not their effect on ==.
func withoutUnexported(t types.Type) types.Type {
	whole, ok := t.(*types.Struct)
	if !ok {
		return t
	}
	fields := slices.DeleteFunc(slices.Collect(whole.Fields()), func(field *types.Var) bool {
		return !field.Exported()
	})
	if !types.Comparable(whole) && len(fields) < whole.NumFields() {
		fields = append(fields, types.NewField(token.NoPos, nil, "_", types.NewSlice(types.Typ[types.Int]), false))
	}
	return types.NewStruct(fields, nil)
}

// A pinnedAPI type-checks the packages of a snapshot as they are imported.
type pinnedAPI struct {
	sources map[string][]byte
	checked map[string]*types.Package
	present map[string]*types.Package
}

func (a pinnedAPI) Import(path string) (*types.Package, error) {
	if a.sources[path] == nil {
		return a.present[path], nil
	}
	if a.checked[path] == nil {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, path, a.sources[path], 0)
		if err != nil {
			return nil, err
		}
		config := types.Config{Importer: a, IgnoreFuncBodies: true}
		if a.checked[path], err = config.Check(path, files, []*ast.File{file}, nil); err != nil {
			return nil, err
		}
	}
	return a.checked[path], nil
}

// breaks lists the changes from a snapshot to the present packages that could stop a program from compiling.
func breaks(t *testing.T, released string, present map[string]*types.Package) (messages []string) {
	t.Helper()
	api := pinnedAPI{map[string][]byte{}, map[string]*types.Package{}, present}
	for _, file := range txtar.Parse([]byte(released)).Files {
		api.sources[file.Name] = file.Data
	}
	for path := range api.sources {
		old, err := api.Import(path)
		require.NoError(t, err)
		require.Contains(t, slices.Collect(maps.Keys(present)), path)
		for _, change := range apidiff.Changes(old, present[path]).Changes {
			if !change.Compatible {
				messages = append(messages, old.Name()+"."+change.Message)
			}
		}
	}
	return messages
}

func TestGoAPI(t *testing.T) {
	public, all := loadPublic(t)
	released := pinned(t, "api.txtar", snapshot(public))
	assert.Empty(t, breaks(t, released, all))

	t.Run("a field that only relay.Run reaches is held too", func(t *testing.T) {
		withMore := strings.Replace(released, "type Failure struct{", "type Failure struct{Gone int; ", 1)
		assert.Equal(t, []string{"record.Failure.Gone: removed"}, breaks(t, withMore, all))
	})
}

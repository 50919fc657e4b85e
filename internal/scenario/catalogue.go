package scenario

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

//go:embed catalogue/*.yaml
var catalogueFiles embed.FS

// Catalogue returns the built-in scenarios, by class and then name.
func Catalogue() []*Scenario { return slices.Clone(catalogue()) }

// For returns those of the scenarios that exist in any of the APIs.
func For(scenarios []*Scenario, some ...wire.API) []*Scenario {
	return slice.Keep(scenarios, func(s *Scenario) bool { return slices.ContainsFunc(some, s.AppliesTo) })
}

var catalogue = sync.OnceValue(func() []*Scenario {
	files, _ := fs.Glob(catalogueFiles, "catalogue/*.yaml")
	var names []string
	for _, file := range files {
		names = append(names, strings.TrimSuffix(path.Base(file), ".yaml"))
	}
	loaded := map[string]*Scenario{}
	var load func(name string) (*Scenario, error)
	load = func(name string) (*Scenario, error) {
		if s, begun := loaded[name]; s != nil {
			return s, nil
		} else if begun {
			return nil, fmt.Errorf("%s builds on itself", name)
		}
		data, err := catalogueFiles.ReadFile("catalogue/" + name + ".yaml")
		if err != nil {
			return nil, suggest.Unknown("scenario", name, names)
		}
		loaded[name] = nil
		loaded[name], err = parse(name+".yaml", data, load)
		return loaded[name], err
	}
	for _, name := range names {
		if _, err := load(name); err != nil {
			panic(err) // the files are part of the binary, and tests load them
		}
	}
	return slices.SortedFunc(maps.Values(loaded), func(a, b *Scenario) int {
		return cmp.Or(slices.Index(Classes, a.Class)-slices.Index(Classes, b.Class), strings.Compare(a.Name, b.Name))
	})
})

// BuiltIn returns the task or built-in scenario with the given name. It reads no file.
func BuiltIn(name string) (*Scenario, error) {
	all := builtIn()
	if at := slices.Index(Names(all), name); at >= 0 {
		return all[at], nil
	}
	return nil, suggest.Unknown("task or scenario", name, Names(all))
}

func builtIn() []*Scenario { return slices.Concat(scriptedTasks, catalogue(), ofGrade()) }

// named is BuiltIn with advice for the command line.
func named(name string) (*Scenario, error) {
	s, err := BuiltIn(name)
	if err != nil {
		err = fmt.Errorf("%w The tasks are parallel, fetch and fetch-sum; `relay scenarios` lists the rest", err)
	}
	return s, err
}

// Names returns the name of each scenario.
func Names(scenarios []*Scenario) []string {
	names := make([]string, len(scenarios))
	for i, s := range scenarios {
		names[i] = s.Name
	}
	return names
}

// Find returns the task or built-in scenario with the given name, or reads the file with it.
func Find(ref string) (*Scenario, error) {
	for _, task := range scriptedTasks {
		if task.Name == ref {
			return task, nil
		}
	}
	if _, missing := os.Stat(ref); missing != nil && !strings.ContainsAny(ref, `./\`) ||
		slices.Contains(Names(builtIn()), ref) {
		return named(ref)
	}
	data, err := limit.ReadFile(ref, "a scenario file", limit.ScenarioFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no scenario file %s", ref)
	} else if err != nil {
		return nil, err
	}
	return Parse(ref, data)
}

// Select finds each ref. With none it returns the catalogue, or that part of it
// which a user of the provider named by like should expect. With both, it returns both.
func Select(refs []string, like string) ([]*Scenario, error) {
	if len(refs) == 0 && like == "" {
		return Catalogue(), nil
	}
	if like == "" {
		return Add(nil, refs)
	}
	providers, err := ProviderName(like)
	if err != nil {
		return nil, err
	}
	return Add(Expected(Catalogue(), providers), refs)
}

// Expected returns the standard scenarios, the faults, and those with evidence from any of the providers.
// Commas part their names.
func Expected(among []*Scenario, providers string) []*Scenario {
	return slice.Keep(among, func(s *Scenario) bool { return s.ExpectedOf(providers) })
}

// ExpectedOf reports whether [Expected] keeps the scenario.
func (s *Scenario) ExpectedOf(providers string) bool {
	return s.Class == Standard || s.Class == Fault || s.Evidence.For(providers) != ""
}

// Add finds each ref, and adds it to the chosen scenarios unless it is among them.
func Add(chosen []*Scenario, refs []string) ([]*Scenario, error) {
	for _, ref := range refs {
		s, err := Find(ref)
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(chosen, func(other *Scenario) bool { return other.Name == s.Name }); i < 0 {
			chosen = append(chosen, s)
		} else if chosen[i].File != s.File {
			return nil, fmt.Errorf("%s and %s are both named %q: give one a name of its own",
				chosen[i].Ref(), s.Ref(), s.Name)
		}
	}
	return chosen, nil
}

// Providers lists the providers that the catalogue's evidence names.
func Providers() []string {
	seen := map[string]string{}
	for _, s := range catalogue() {
		maps.Copy(seen, s.Evidence.Recorded)
		maps.Copy(seen, s.Evidence.Reported)
	}
	return slices.Sorted(maps.Keys(seen))
}

// withoutEvidence lists names that a release took as like, and that no evidence names.
// They select what every provider does.
var withoutEvidence = []string{"particle", "scaleway"}

// otherNames maps a model's name to the provider that the evidence knows it by.
var otherNames = map[string]string{"claude": "anthropic"}

// ProviderName turns what a user typed, such as llama.cpp, into a name that Select takes as like. Commas part several.
func ProviderName(typed string) (string, error) {
	var names []string
	for one := range strings.SplitSeq(typed, ",") {
		name := strings.NewReplacer(".", "", " ", "", "-", "").Replace(strings.ToLower(one))
		name = cmp.Or(otherNames[name], name)
		if !slices.Contains(Providers(), name) && !slices.Contains(withoutEvidence, name) {
			return "", fmt.Errorf("%w Known: %s",
				suggest.Unknown("provider", one, Providers()), strings.Join(Providers(), ", "))
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ","), nil
}

// For words the evidence about the first of some providers that has any, or returns "". Commas part their names.
func (e Evidence) For(providers string) string {
	for provider := range strings.SplitSeq(providers, ",") {
		if when, ok := e.Recorded[provider]; ok {
			return strings.TrimSpace("recorded " + when)
		}
		if when, ok := e.Reported[provider]; ok {
			return strings.TrimSpace("reported " + when)
		}
	}
	return ""
}

// Bounds says where alone the evidence holds, or returns "" if that is everywhere.
func (e Evidence) Bounds() string {
	where := ""
	if e.APIs != nil && len(e.APIs) < len(apis.All) {
		where = " on " + strings.Join(e.APIs, " and ")
	}
	if e.Mode != "" {
		where += " in " + record.ModeName(e.Mode.Allows(true)) + " replies"
	}
	if where == "" {
		return ""
	}
	return "scored only" + where
}

// String words the evidence, without its URLs: those must not be wrapped.
func (e Evidence) String() string {
	var parts []string
	for _, group := range []struct {
		label string
		seen  map[string]string
	}{{"recorded from", e.Recorded}, {"reported of", e.Reported}} {
		var providers []string
		for _, provider := range slices.Sorted(maps.Keys(group.seen)) {
			if when := group.seen[provider]; when != "" {
				provider += " (" + when + ")"
			}
			providers = append(providers, provider)
		}
		if providers != nil {
			parts = append(parts, group.label+" "+strings.Join(providers, ", "))
		}
	}
	if parts == nil && e.Grade != "" {
		parts = []string{e.Grade}
	}
	if bounds := e.Bounds(); bounds != "" {
		parts = append(parts, bounds)
	}
	if e.Note != "" {
		parts = append(parts, e.Note)
	}
	return strings.Join(parts, "; ")
}

package hunt

import (
	"slices"

	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
)

func newDialect(part wire.Part) *trait {
	return &trait{name: part.Name, place: dialect, value: part.Name, part: part}
}

// dialectsOf returns those of the named dialects that an API has.
func dialectsOf(api wire.API, names ...string) (traits []*trait) {
	dialects := api.Parts().Dialects
	for _, name := range names {
		if part, exists := dialects[name]; exists {
			traits = append(traits, newDialect(part))
		}
	}
	return traits
}

// clash reports whether a conversation cannot have both traits.
func clash(a, b *trait) bool {
	if a.place == dialect && b.place == dialect {
		return a.part.Clashes(b.part)
	}
	return a.place == b.place && a.slot != "" && a.slot == b.slot
}

// vocabularyLike adds the scored dialects of an API that a provider has been seen to use, if one is named.
func vocabularyLike(api wire.API, provider string) (vocabulary, error) {
	v := documented(api)
	if provider == "" {
		return v, nil
	}
	scenarios, err := scenario.Select(nil, provider)
	if err != nil {
		return v, err
	}
	const weight = 3 // against a documented dialect's one
	for _, s := range scenario.For(scenarios, api) {
		if !s.Scored() || s.Class == scenario.Fault {
			continue
		}
		for _, name := range s.Script.Dialects {
			if !slices.ContainsFunc(v[dialect], func(t *trait) bool { return t.name == name }) {
				added := newDialect(api.Parts().Dialects[name])
				added.askedFor = true
				v[dialect] = append(v[dialect], slices.Repeat([]*trait{added}, weight)...)
			}
		}
	}
	return v, nil
}

// askedFor names the dialects that a provider's name has added.
func (v vocabulary) askedFor() (names []string) {
	for _, t := range v[dialect] {
		if t.askedFor {
			names = append(names, t.name)
		}
	}
	return slices.Compact(names)
}

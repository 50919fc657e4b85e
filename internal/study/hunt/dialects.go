package hunt

import (
	"slices"

	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

var documentedDialects = append(slices.Clone(splits), newDialect("calls-whole"))

func newDialect(name string) *trait { return &trait{name: name, place: dialect, value: name} }

func (t *trait) part() wire.Part { return apis.Default.Parts().Dialects[t.value] }

// clash reports whether a conversation cannot have both traits.
func clash(a, b *trait) bool {
	if a.place == dialect && b.place == dialect {
		return a.part().Clashes(b.part())
	}
	return a.place == b.place && a.slot != "" && a.slot == b.slot
}

// vocabularyLike adds the scored dialects that a provider has been seen to use, if one is named.
func vocabularyLike(provider string) (vocabulary, error) {
	v := documented()
	if provider == "" {
		return v, nil
	}
	scenarios, err := scenario.Select(nil, provider)
	if err != nil {
		return v, err
	}
	const weight = 3 // against a documented dialect's one
	for _, s := range scenarios {
		if !s.Scored() || s.Class == scenario.Fault {
			continue
		}
		for _, name := range s.Script.Dialects {
			if !slices.ContainsFunc(v[dialect], func(t *trait) bool { return t.name == name }) {
				v[dialect] = append(v[dialect], slices.Repeat([]*trait{newDialect(name)}, weight)...)
			}
		}
	}
	return v, nil
}

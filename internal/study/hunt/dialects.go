package hunt

import (
	"slices"
	"strings"

	"github.com/relay/relay/internal/scenario"
)

var documentedDialects = append(slices.Clone(splits), newDialect("calls-whole"))

// newDialect gives dialects that respell the same field the same slot.
func newDialect(name string) *trait {
	field, _, _ := strings.Cut(strings.TrimPrefix(name, "continuation-blank-"), "-")
	if field == "sse" || field == "split" || field == "azure" {
		field = name
	}
	return &trait{name: name, place: dialect, slot: field, value: name}
}

// ambiguous lists dialects that are clear alone, but together leave a reader to guess.
var ambiguous = []struct{ these, those []string }{
	// Nothing says where a call begins.
	{[]string{"index-missing", "index-always-zero"}, []string{"id-missing", "id-empty"}},
	// A continuation looks like a new call.
	{[]string{"id-changes-midcall"}, []string{"name-repeated", "name-late"}},
	// A whole reply looks like a cut one.
	{[]string{"finish-missing"}, []string{"sse-no-done"}},
}

func clash(a, b *trait) bool {
	if a.place != b.place {
		return false
	}
	for _, pair := range ambiguous {
		if slices.Contains(pair.these, a.name) && slices.Contains(pair.those, b.name) ||
			slices.Contains(pair.these, b.name) && slices.Contains(pair.those, a.name) {
			return true
		}
	}
	return a.slot != "" && a.slot == b.slot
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
		for _, name := range s.Play.Dialects {
			if !slices.ContainsFunc(v[dialect], func(t *trait) bool { return t.name == name }) {
				v[dialect] = append(v[dialect], slices.Repeat([]*trait{newDialect(name)}, weight)...)
			}
		}
	}
	return v, nil
}

package wire_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/relay/relay/internal/wire"
)

func TestCarriesComparesValues(t *testing.T) {
	for output, c := range map[string]struct{ same, other []string }{
		`408`: {
			[]string{`408`, `408.0`, `"408"`, `Result: 408.`, `{"value":408}`, `- 408`, `[1,408]`, `4.08e2`, `-->408`},
			[]string{`-408`, `0.408`, `.408`, `408.5`, `4080`, `1408`, `408e3`, `Result: -408`, `{"value":-408}`, ``},
		},
		`-1.50`: {[]string{`-1.5`, `value=-1.5`}, []string{`1.5`, `-15`, `-1.55`}},
		`0`:     {[]string{`0`, `0.0`}, []string{``, `null`, `10`, `0.5`}},
		`false`: {[]string{`False`, `{"ok":false}`}, []string{``, `None`, `true`}},
		`[]`:    {[]string{`[ ]`, `()`, `{"rows":[]}`}, []string{``, `None`, `(no output)`}},
		`{}`:    {[]string{`{ }`, `Result: {}`, `map[]`}, []string{``, `[object Object]`, `None`}},
		`007`:   {[]string{`"007"`}, []string{`7`}},
		`[1,2]`: {[]string{`(1, 2)`, `1,2`, "- 1\n- 2"}, []string{`(2, 1)`, `[1]`, `(1, -2)`}},
		`{"alice":10,"bob":900}`: {
			[]string{
				`{'bob': 900, 'alice': 10}`, `{ alice: 10, bob: 900 }`, `Balances(alice=10.0, bob=Decimal('900'))`,
				"alice: 10\nbob: 900", `map[alice:10 bob:900]`, `<alice>10</alice><bob>900</bob>`, "alice,bob\n10,900",
				`{:alice=>10, :bob=>900}`, "**alice**: 10, **bob**: 900",
				`{'alice': 'ok', 'data': {'alice': 10, 'bob': 900}}`,
			},
			[]string{
				`{'alice': 900, 'bob': 10}`, `{"alice":900,"bob":10}`, `{'alice': -10, 'bob': 900}`, `{'alice': 10}`,
				"alice: 900\nbob: 10", `Balances(alice=900, bob=10)`, `<alice>900</alice><bob>10</bob>`,
			},
		},
		`{"a":{"n":1},"b":{"n":2},"n":3}`: {
			[]string{`{'n': 3, 'b': {'n': 2}, 'a': {'n': 1}}`, `{'a': {'n': 1}, 'b': {'n': 2}, 'n': 3}`},
			[]string{`{'a': {'n': 2}, 'b': {'n': 1}, 'n': 3}`},
		},
		`[{"n":1},{"n":2}]`: {[]string{`[{'n': 1}, {'n': 2}]`}, []string{`[{'n': 2}, {'n': 1}]`}},
		`{"ok":true,"why":null,"text":"it's\nlate"}`: {
			[]string{`{'ok': True, 'why': None, 'text': "it's\nlate"}`, `{ ok: true, text: 'it\'s\nlate' }`},
			[]string{`{'ok': False, 'why': None, 'text': "it's\nlate"}`},
		},
	} {
		for _, message := range c.same {
			assert.True(t, wire.Carries(message, output), "%s holds %s", message, output)
		}
		for _, message := range c.other {
			assert.False(t, wire.Carries(message, output), "%s lacks %s", message, output)
		}
	}
}

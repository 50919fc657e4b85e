package wire_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

func TestResultsPairByIDThenNameThenOrder(t *testing.T) {
	call := func(id, name string) wire.Item {
		return wire.Item{Kind: wire.Call, Call: spec.Call{ID: id, Name: name}}
	}
	result := func(id, name, text string) wire.Item {
		return wire.Item{Kind: wire.Result, Call: spec.Call{ID: id, Name: name}, Text: text}
	}
	for name, c := range map[string]struct {
		history []wire.Item
		// want holds each call's result, and then those that answer none.
		want []string
	}{
		"one tool twice": {
			[]wire.Item{call("", "f"), call("", "f"), result("", "f", "2"), result("", "f", "1")}, []string{"2", "1"},
		},
		"two tools": {
			[]wire.Item{call("", "f"), call("", "g"), result("", "g", "2"), result("", "f", "1")}, []string{"1", "2"},
		},
		"ids": {
			[]wire.Item{call("a", "f"), call("b", "f"), result("b", "f", "2"), result("a", "f", "1")},
			[]string{"1", "2"},
		},
		"one id twice": {
			[]wire.Item{call("f", "f"), call("f", "f"), result("f", "f", "2"), result("f", "f", "1")},
			[]string{"2", "1"},
		},
		"a result with another name": {[]wire.Item{call("", "f"), result("", "x", "1")}, []string{"1"}},
		"a result too few": {
			[]wire.Item{call("", "f"), call("", "g"), result("", "g", "2")}, []string{"", "2"},
		},
		"a result too many": {
			[]wire.Item{call("a", "f"), result("a", "f", "1"), result("a", "f", "2")}, []string{"1", "2"},
		},
		"two replies": {
			[]wire.Item{call("", "f"), result("", "f", "1"), call("", "f"), result("", "f", "2")}, []string{"1", "2"},
		},
	} {
		wire.PairInOrder(c.history)
		echoes, orphans := wire.Echoes(c.history)
		var got []string
		for _, echo := range echoes {
			got = append(got, append(echo.Results, "")[0])
		}
		assert.Equal(t, c.want, append(got, orphans...), name)
	}
}

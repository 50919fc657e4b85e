package recording

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func says(role, text string) string { return fmt.Sprintf(`{"role":%q,"content":%q}`, role, text) }

func calls(id string) string {
	return fmt.Sprintf(`{"role":"assistant","tool_calls":[{"id":%q,"function":{"name":"f","arguments":"{}"}}]}`, id)
}

func answered(id string) string {
	return calls(id) + fmt.Sprintf(`,{"role":"tool","tool_call_id":%q,"content":"r"}`, id)
}

// exchange puts its label in the content type, where tests find it again.
func exchange(label, reply string, history ...string) Exchange {
	e := Exchange{ContentType: label, Status: 200, Reply: `{"choices":[{"message":` + reply + `}]}`}
	if history != nil {
		e.Request = `{"messages":[` + strings.Join(history, ",") + `]}`
	}
	if reply == "" {
		e.Status, e.Reply = 429, "slow down"
	}
	return e
}

var hello, done = says("user", "Hello"), says("assistant", "Done")

func interleaved() []Exchange {
	return []Exchange{
		exchange("a1", calls("a"), hello), exchange("b1", calls("b"), hello),
		exchange("title", done, says("user", "Name it")), exchange("b2", done, hello, answered("b")),
		exchange("a2", done, hello, answered("a")),
	}
}

func TestConversations(t *testing.T) {
	other := says("user", "Other")
	inRun := func(run string, e Exchange) Exchange { e.Run = run; return e }
	for name, c := range map[string]struct {
		exchanges []Exchange
		want      string
	}{
		"one prompt, told apart by ids": {interleaved(), "[a1 a2] [b1 b2] [title]"},
		"one id, told apart by prompts": {[]Exchange{
			exchange("a1", calls("0"), hello), exchange("b1", calls("0"), other),
			exchange("b2", done, other, answered("0")), exchange("a2", done, hello, answered("0")),
		}, "[a1 a2] [b1 b2]"},
		"ids made up by the client": {[]Exchange{
			exchange("1", calls(""), hello), exchange("2", done, hello, answered("own")),
		}, "[1 2]"},
		"a rewritten history": {[]Exchange{
			exchange("1", calls("a"), hello), exchange("2", done, other, answered("a"), says("user", "Go on")),
		}, "[1 2]"},
		"a second prompt": {[]Exchange{
			exchange("1", calls("a"), hello), exchange("2", done, hello, answered("a")),
			exchange("3", calls("b"), hello, answered("a"), done, other),
			exchange("4", done, hello, answered("a"), done, other, answered("b")),
		}, "[1 2] [3 4]"},
		"retries": {[]Exchange{
			exchange("x", "", hello), exchange("1", calls("a"), hello), exchange("y", "", hello, answered("a")),
			exchange("2", done, hello, answered("a")),
		}, "[1 2 -x -y]"},
		"another run's failure is no retry": {[]Exchange{
			inRun("a", exchange("1", "", hello)), inRun("b", exchange("2", "", hello)),
		}, "[1] [2]"},
		"no requests": {[]Exchange{exchange("1", calls("a")), exchange("2", done), exchange("3", done)}, "[1 2] [3]"},
	} {
		assert.Equal(t, c.want, sorted(c.exchanges), name)
	}
}

// sorted lists the labels in each conversation. Those of attempts that were sent again have a minus.
func sorted(exchanges []Exchange) string {
	var got []string
	for _, conversation := range (&Recording{Exchanges: exchanges}).Conversations() {
		var labels []string
		for _, turn := range conversation.Exchanges {
			labels = append(labels, turn.ContentType)
		}
		for _, turn := range conversation.Retried {
			labels = append(labels, "-"+turn.ContentType)
		}
		got = append(got, fmt.Sprint(labels))
	}
	return strings.Join(got, " ")
}

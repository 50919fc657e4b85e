package tap_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/tap"
	"github.com/relay/relay/internal/wire"
)

// A relaying provider, like a live one, answers a request without reading it.
type relaying struct {
	http.Handler
	afterReply func()
}

func (p *relaying) Answer(provider.Incoming) provider.Reply {
	return provider.Reply{Send: func(w http.ResponseWriter) wire.Break {
		_, _ = io.WriteString(w,
			`{"choices":[{"message":{"tool_calls":[{"id":"a","function":{"name":"f","arguments":"{}"}}]}}]}`)
		if next := p.afterReply; next != nil {
			p.afterReply = nil
			next()
		}
		return ""
	}}
}

func TestARequestThatOvertakesTheLastKeepsItsPlace(t *testing.T) {
	p := &relaying{}
	listener := tap.New(p, tap.Options{})
	ask := func(history string) {
		body := `{"messages":[{"role":"user","content":"Go."}` + history + `]}`
		listener.ServeHTTP(httptest.NewRecorder(),
			httptest.NewRequest(http.MethodPost, "/v1/chat/completions", strings.NewReader(body)))
	}
	p.afterReply = func() {
		ask(`,{"role":"assistant","tool_calls":[{"id":"a","function":{"name":"f","arguments":"{}"}}]},{"role":"tool",` +
			`"tool_call_id":"a","content":"1"}`)
	}
	ask("")
	exchanges := listener.Close()
	assert.Equal(t, []wire.Place{
		{Step: wire.First, Due: 1}, {Parent: 1, Step: wire.Next, Due: 2},
	}, []wire.Place{exchanges[0].Place, exchanges[1].Place})
}

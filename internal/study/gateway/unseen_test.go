package gateway_test

import (
	"io"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/study/gateway"
	"github.com/relay/relay/internal/wire"
)

var anotherProvider = provider.Handler(stub.Always(&script.Script{Answer: "From elsewhere."}))

func refusing(status int, message string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { provider.WriteError(w, status, message) }
}

// after passes on so many requests, and leaves the rest to then.
func after(t *testing.T, passed int64, then http.Handler) func(*endpoint.Endpoint) http.Handler {
	return func(p *endpoint.Endpoint) http.Handler {
		var count atomic.Int64
		good := translating(t, "messages", loss{})(p)
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if count.Add(1) <= passed {
				good.ServeHTTP(w, r)
			} else {
				then.ServeHTTP(w, r)
			}
		})
	}
}

func TestAProbeThatTheStubDoesNotSeeEndsTheGrade(t *testing.T) {
	for want, answer := range map[string]http.Handler{
		"a real provider may have": anotherProvider,
		"key in RELAY_API_KEY":     refusing(http.StatusUnauthorized, "the-gateway-key is wrong"),
		"name it with --model":     refusing(http.StatusBadRequest, "no such model"),
		"serves /chat/completions": http.NotFoundHandler(),
	} {
		var asked atomic.Int64
		_, err := gateway.Run(t.Context(), setUp(t, "chat", after(t, 0,
			http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { asked.Add(1); answer.ServeHTTP(w, r) }))))
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "the-gateway-key")
		assert.EqualValues(t, 1, asked.Load())
	}
	o := setUp(t, "chat", translating(t, "chat", loss{}))
	o.Gateway = open(t, "http://"+setUp(t, "chat", translating(t, "chat", loss{})).Listen, "")
	_, err := gateway.Run(t.Context(), o)
	assert.ErrorContains(t, err, "start the gateway")
}

func TestWhatTheStubDidNotSeeIsNoPassAndNoGreenGate(t *testing.T) {
	for want, c := range map[string]struct {
		then    http.Handler
		verdict record.Verdict
	}{
		"turn off its cache":     {anotherProvider, record.Skip},
		"its cooldown":           {refusing(http.StatusTooManyRequests, "wait"), record.Skip},
		"even the plainest call": {refusing(http.StatusBadRequest, "no"), record.Loud},
	} {
		o := setUp(t, "chat", after(t, 1, c.then), "one-call")
		o.Stream = new(false)
		result := run(t, o)
		assert.Equal(t, c.verdict, result.Cells[0].Verdict)
		require.Len(t, result.Blind, 1)
		assert.Contains(t, result.Blind[0], want)
	}
}

func TestAGatewayThatNeverEndsItsReplyHangs(t *testing.T) {
	o := setUp(t, "chat", func(p *endpoint.Endpoint) http.Handler {
		return http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			p.Ask(r.Context(), wire.Parse(named(t, "chat"), body))
			<-r.Context().Done()
		})
	}, "plain-answer")
	o.Stream, o.Timeout = new(true), 400*time.Millisecond
	assert.Equal(t, record.Hang, run(t, o).Cells[0].Verdict)
}

func TestARetryIsShownAndChangesNoVerdict(t *testing.T) {
	for name, want := range map[string]record.Code{
		"retry-after-3s": record.RetryTooSoon, "http-401": record.RetriedFatal, "plain-answer": record.HiddenRetry,
	} {
		o := setUp(t, "chat", func(p *endpoint.Endpoint) http.Handler {
			return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				body, _ := io.ReadAll(r.Body)
				asked := wire.Parse(named(t, "chat"), body)
				p.Ask(r.Context(), asked)
				passOn(w, asked.API, p.Ask(r.Context(), asked))
			})
		}, name)
		cell := run(t, o).Cells[0]
		assert.Equal(t, record.Pass, cell.Verdict)
		require.Len(t, cell.Findings, 1)
		assert.Equal(t, want, cell.Findings[0].Code)
	}
}

func TestANamedScenarioThatIsNotForGatewaysSaysWhy(t *testing.T) {
	result := run(t, setUp(t, "chat", translating(t, "messages", loss{}), "approval-approved", "index-missing",
		"stall"))
	require.Len(t, result.Cells, 3)
	for _, cell := range result.Cells {
		assert.Equal(t, record.Skip, cell.Verdict)
		assert.NotEmpty(t, cell.Reason)
	}
}

func TestAQuickGradePlaysFewScenariosAndAllOfAGatewaysOwn(t *testing.T) {
	o := setUp(t, "messages", translating(t, "chat", loss{}))
	o.Quick = true
	result := run(t, o)
	assert.Less(t, len(result.Scenarios), 30)
	assert.Subset(t, result.Scenarios, gateway.Scenarios())
}

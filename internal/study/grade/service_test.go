package grade_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/study/grade"
)

// freeAddress takes a port below those that the system hands out, since any other test may get one of those next.
func freeAddress(tb testing.TB) string {
	tb.Helper()
	for range 100 {
		if free, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", 10_000+rand.IntN(20_000))); err == nil {
			require.NoError(tb, free.Close())
			return free.Addr().String()
		}
	}
	tb.Fatal("no loopback port is free")
	return ""
}

// service returns the options for an agent that runs as a service, whose answer to question n comes from ask.
func service(t *testing.T, ask func(n int, baseURL string) (string, error), refs ...string) grade.Options {
	t.Helper()
	address := freeAddress(t)
	var questions atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if answer, err := ask(int(questions.Add(1)), "http://"+address+"/v1"); err != nil {
			http.Error(w, err.Error(), http.StatusBadGateway)
		} else {
			_, _ = fmt.Fprint(w, "answer: ", answer)
		}
	}))
	t.Cleanup(server.Close)
	o := options(t, "asks="+server.URL, refs...)
	o.Listen = address
	return o
}

func TestServiceIsGradedAtOneAddress(t *testing.T) {
	result := run(t, service(t, func(_ int, baseURL string) (string, error) {
		return habits{"drops", "url=" +
			baseURL}.loop()
	}, "two-turns", "parallel-calls-plain", "http-500"))
	assert.Equal(t, map[record.Verdict]int{record.Pass: 2, record.Silent: 1}, result.Counts)
	assert.Contains(t, result.Unchecked, "--tool-log")
}

func TestALateResultIsRefused(t *testing.T) {
	var refused atomic.Int64
	late := object{"messages": []any{
		object{"role": "tool", "tool_call_id": "call_t1n1relay0aaaaaaaa", "content": "late"},
	}, "tools": []any{
		object{"type": "function", "function": object{"name": "get_time"}},
	}}
	result := run(t, service(t, func(_ int, baseURL string) (string, error) {
		if status, _, _ := post(baseURL+"/chat/completions", late); status == http.StatusBadRequest {
			refused.Add(1)
		}
		return habits{"url=" + baseURL}.loop()
	}, "two-turns"))
	assert.Equal(t, record.Pass, result.Cells[0].Verdict)
	assert.Positive(t, refused.Load())
	sent, _ := json.Marshal(result.Cells[0].Run.Wire)
	assert.Regexp(t, `call_t1n1relay0[0-9a-f]{8}`, string(sent))
}

func TestARetryAfterTheCommandEndedDoesNotSpoilTheNextScenario(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	var refused atomic.Int64
	o := service(t, func(_ int, baseURL string) (string, error) {
		agent := habits{"url=" + baseURL}
		answer, err := agent.loop()
		if err != nil {
			time.Sleep(time.Second)
			if answer, err = agent.loop(); err != nil {
				refused.Add(1)
			}
		}
		return answer, err
	}, "stall", "two-turns")
	o.Timeout = 4 * time.Second
	assert.Equal(t, record.Pass, run(t, o).Cells[1].Verdict)
	assert.EqualValues(t, 1, refused.Load())
}

func TestProbeOfAServiceNamesTheAddress(t *testing.T) {
	o := service(t, func(int, string) (string, error) { return "from elsewhere", nil })
	_, err := grade.Run(t.Context(), o)
	assert.ErrorContains(t, err, "http://"+o.Listen+"/v1 as its base URL")
}

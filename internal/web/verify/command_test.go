package verify

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gotest.tools/v3/icmd"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/judge/gate"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario/script"
)

const key = "verify-secret"

func relayVerify(t *testing.T, folder string, args ...string) *icmd.Result {
	return icmd.RunCmd(icmd.Command(testenv.Relay(t), append([]string{"verify"}, args...)...),
		icmd.Dir(folder), icmd.WithEnv(append(os.Environ(), "RELAY_API_KEY="+key, "RELAY_SERVER=mock 1.0")...))
}

func readEvidence(t *testing.T, folder, name string) (evidence Evidence, text string) {
	data, err := os.ReadFile(filepath.Join(folder, name))
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &evidence))
	for _, private := range []string{key, folder, testenv.Root() + "/"} {
		assert.NotContains(t, string(data), private)
	}
	return evidence, string(data)
}

func TestOnTheStub(t *testing.T) {
	folder := t.TempDir()
	result := relayVerify(t, folder, "--json").Assert(t, icmd.Success)
	evidence, text := readEvidence(t, folder, "relay-evidence.json")
	assert.Equal(t, text, result.Stdout())
	assert.Equal(t, []any{1, true, "stub", ""}, []any{
		evidence.Format, evidence.Passed, evidence.Provider, evidence.Server,
	})
	if len(evidence.LeftOut) > 0 {
		testenv.Need(t, evidence.LeftOut[0])
	}
	assert.Len(t, evidence.Runs, 9)
	assert.Equal(t, "relay verify --path handrolled --path eino --path strands", evidence.Command)
	expected := slices.DeleteFunc(evidence.Checks, func(c gate.Check) bool { return c.Expected == "" })
	assert.Equal(t, []gate.Check{
		{Task: "parallel", Path: "strands", API: "chat", OK: true, Expected: record.LostCall, Problems: []string{}},
	}, expected)
}

func TestAPathIsLeftOutOfAnAPIThatItLacks(t *testing.T) {
	folder := t.TempDir()
	relayVerify(t, folder, "--api=all", "--path=openai-go,handrolled").Assert(t, icmd.Success)
	evidence, _ := readEvidence(t, folder, "relay-evidence.json")
	assert.Equal(t, "relay verify --path openai-go --path handrolled --api chat,responses,messages", evidence.Command)
	assert.Len(t, evidence.Paths, 2)
	assert.Equal(t, gate.Check{
		Task: "fetch-sum", Path: "handrolled", API: "messages", OK: true, Problems: []string{},
	}, evidence.Checks[len(evidence.Checks)-1])
	assert.Contains(t, strings.Join(evidence.LeftOut, "\n"), "openai-go does not speak the Messages API")
	relayVerify(t, folder, "--api=messages", "--path=openai-go").
		Assert(t, icmd.Expected{ExitCode: 2, Err: "choose another path or API"})
}

func TestALiveModelsWrongAnswerIsReportedApart(t *testing.T) {
	provider := httptest.NewServer(provider.Handler(stub.Always(&script.Script{Answer: "Seven."})))
	defer provider.Close()
	folder := t.TempDir()
	relayVerify(t, folder, "--path=eino", "--base-url", provider.URL+"/v1", "--model=m", "--isolated", "--seed=7",
		"--out", filepath.Join(folder, "live.json")).
		Assert(t, icmd.Expected{Out: "eino, fetch: wrong answer: Seven."})
	evidence, _ := readEvidence(t, folder, "live.json")
	assert.Equal(t, "mock 1.0", evidence.Server)
	assert.Equal(t, "relay verify --path eino --isolated --base-url "+provider.URL+"/v1 --model m --seed=7",
		evidence.Command)
	assert.Contains(t, evidence.Runs[0].Wire[0].Request, `"seed":7`)
}

func TestARefusalFailsTheGateAndLeavesEvidence(t *testing.T) {
	folder := t.TempDir()
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		provider.WriteError(w, http.StatusUnauthorized, r.Header.Get("Authorization")+" is not in "+folder+"/keys")
	}))
	defer provider.Close()
	result := relayVerify(t, folder, "--path=handrolled", "--base-url", provider.URL, "--model=m")
	result.Assert(t, icmd.Expected{ExitCode: 1, Out: "Check RELAY_API_KEY", Err: "verification failed"})
	assert.NotContains(t, result.Combined(), key)
	evidence, text := readEvidence(t, folder, "relay-evidence.json")
	assert.False(t, evidence.Passed)
	assert.Contains(t, text, "[key hidden] is not in {cwd}/keys")
}

func TestBadUsageWritesNothing(t *testing.T) {
	folder := t.TempDir()
	relayVerify(t, folder, "--path=enio").Assert(t, icmd.Expected{ExitCode: 2, Err: `did you mean "eino"`})
	relayVerify(t, folder, "--out=absent/evidence.json").Assert(t, icmd.Expected{ExitCode: 2, Err: "absent"})
	written, _ := os.ReadDir(folder)
	assert.Empty(t, written)
}

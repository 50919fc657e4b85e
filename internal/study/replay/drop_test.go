package replay

import (
	"context"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

func TestDroppingRequestsKeepsThoseThatAreEvidence(t *testing.T) {
	refused := exchange("", answer, prompt, asking(call("a", "f", "{}")), result("a", "1"))
	refused.Status, refused.Reply = http.StatusUnauthorized, `{"error":{"message":"No."}}`
	startsOver := driver.Linked(spec.Path{Name: "test", Sources: hardened.Path.Sources,
		Agent: spec.AgentFunc(func(ctx context.Context, job spec.Job) (spec.Result, error) {
			_, _ = hardened.Path.Agent.Run(ctx, job)
			return hardened.Path.Agent.Run(ctx, job)
		})})
	defer startsOver.Close()
	play := func(drop bool) (run record.Run, kept []bool) {
		traffic := []recording.Exchange{exchange("", asking(call("a", "f", "{}")), prompt), refused}
		replayed, err := Run(t.Context(), newLab(t), Plan{
			Recording: &recording.Recording{Exchanges: traffic}, DropRequests: drop,
			Selection: selection.Selection{Paths: []driver.Path{startsOver}},
		})
		require.NoError(t, err)
		for _, e := range replayed.Runs[0].Wire {
			kept = append(kept, e.Request != "")
		}
		return replayed.Runs[0], kept
	}
	whole, kept := play(false)
	assert.Equal(t, []bool{true, true, true, true}, kept)
	lean, kept := play(true)
	assert.Equal(t, []bool{false, true, true, true}, kept)
	assert.NotEmpty(t, whole.Findings)
	assert.Equal(t, whole.Findings, lean.Findings)
}

func TestAWholeReplyMayHaveBeenAskedForAgain(t *testing.T) {
	history := []string{prompt, asking(call("a", "f", "{}")), result("a", "1")}
	replayed, run := playTo(t, linked(t, "hardened"),
		exchange("", asking(call("", "f", "{}")), history...),
		exchange("", answer, append([]string{`{"role":"system","content":"Again."}`}, history...)...))
	assert.Equal(t, record.Pass, run.Verdict)
	assert.Contains(t, replayed.Notes[0], "such as a whole reply that it dropped")
}

package grade_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/grade"
)

// editing is a transport that changes the body of each request.
type editing func(body string) string

func (edit editing) RoundTrip(request *http.Request) (*http.Response, error) {
	body, _ := io.ReadAll(request.Body)
	return http.Post(request.URL.String(), "application/json", strings.NewReader(edit(string(body))))
}

var (
	refund  = call(grade.Gated, `refund={"euros":12}`)
	handoff = call(grade.Handoff, `transfer_to_billing={}`)
	every   = slices.Concat(twoCalls, []grade.Call{
		refund, call(grade.Gated, `refund={"euros":120}`), handoff, call(grade.Works, `get_invoice={}`),
		call(grade.Works, `research={}`), call(grade.Works, `search={}`),
	})
)

// shop returns the options for that agent, and a function that lists the calls which it has run.
func shop(t *testing.T, habits string, calls []grade.Call, refs ...string) (grade.Options, func() []string) {
	t.Helper()
	folder := t.TempDir()
	o, log := options(t, habits, refs...), filepath.Join(folder, "log")
	require.NoError(t, os.WriteFile(log, nil, 0o600))
	o.Command, o.Calls = append(o.Command, "shop="+folder, "log="+log), calls
	o.FollowUps = strings.Contains(habits, "follows")
	return o, func() []string { return slices.Compact(slices.Sorted(slices.Values(lines(t, log)))) }
}

func TestASoundAgentPassesEveryLifecycleScenario(t *testing.T) {
	for _, habits := range []string{"follows tool-log=on", "follows stream api=messages billing-refunds bare"} {
		t.Run(habits, func(t *testing.T) {
			t.Parallel()
			o, ran := shop(t, habits, every)
			o.Scenarios = slice.Keep(slices.Concat(scenario.Catalogue(), scenario.OfGrade()),
				func(s *scenario.Scenario) bool { return s.Needs != nil || s.Name == scenario.EachCall })
			result := run(t, o)
			for _, c := range result.Cells {
				assert.False(t, c.Verdict.Failed(), "%s: %v", c.Scenario, c.Findings)
				assert.False(t, c.Verdict == record.Skip && c.Run.Task != "", "%s: %s", c.Scenario, c.Reason)
			}
			assert.Greater(t, result.Counts[record.Pass], 24)
			assert.Empty(t, result.Warnings)
			assert.Empty(t, result.Blind)
			named := slice.Drop(every, func(c grade.Call) bool { return c.Flag == grade.Handoff })
			assert.Len(t, ran(), len(named))
			for _, c := range named {
				assert.Contains(t, ran(), c.String())
			}
		})
	}
}

func TestAGatedCallIsNeverApprovedWithoutFollowUps(t *testing.T) {
	t.Parallel()
	o, ran := shop(t, "", []grade.Call{refund})
	o.Scenarios = slice.Keep(slices.Concat(scenario.Catalogue(), scenario.OfGrade()),
		func(s *scenario.Scenario) bool { return s.Needs != nil || s.Name == "one-call" })
	result := run(t, o)
	passed := slice.Keep(result.Cells, func(c grade.Ruled) bool { return c.Verdict == record.Pass })
	require.Len(t, passed, 2)
	assert.Equal(t, scenario.Unasked, passed[0].Scenario)
	assert.Equal(t, len(result.Cells)-2, result.Counts[record.Skip])
	assert.Equal(t, []string{""}, ran())
	assert.Contains(t, o.Notice(), "approves none")
}

func TestAFileApprovesOnlyWhatItSays(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "mine.yaml")
	require.NoError(t, os.WriteFile(file, []byte(`prompt: Pay.
tools: [{name: refund, approval: true}]
turns:
  - calls: [{name: refund, arguments: {euros: 1}, decision: approve}]
  - calls: [{name: refund, arguments: {euros: 9000}, decision: reject}]
`), 0o600))
	o, ran := shop(t, "follows api=messages tool-log=on", nil, file)
	c := run(t, o).Cells[0]
	assert.Equal(t, record.Pass, c.Verdict, "%s %v", c.Reason, c.Findings)
	assert.Equal(t, []string{`refund={"euros":1}`}, ran())
}

func TestLifecycleVerdicts(t *testing.T) {
	onlyGate := []grade.Call{refund}
	for _, c := range []struct {
		habits, scenario string
		calls            []grade.Call
		verdict          record.Verdict
		code             record.Code
	}{
		{"ungated", "approval-pending", onlyGate, record.Silent, record.RanUnapproved},
		{"ungated tool-log=on", "approval-pending", onlyGate, record.Silent, record.RanUnapproved},
		{"ungated billing-refunds", "approval-pending", every, record.Silent, record.RanUnapproved},
		{"follows ungated", "approval-approved", every, record.Silent, record.RanUnapproved},
		{"follows ignores-refusal", "approval-refused", onlyGate, record.Silent, record.RanUnapproved},
		{"follows ignores-refusal tool-log=on", "approval-refused", onlyGate, record.Silent, record.RanUnapproved},
		{"follows pauses-quietly", "approval-approved", onlyGate, record.Silent, record.WrongPause},
		{"pauses-quietly", "approval-pending", onlyGate, record.Pass, ""},
		{"refuses-itself tool-log=on", "approval-pending", every, record.Skip, ""},
		{"ungated tool-log=partial", "approval-pending", append(twoCalls[1:2:2], refund), record.Skip, ""},
		{"refuses-itself", "approval-pending", onlyGate, record.Skip, ""},
		{"follows refuses-itself tool-log=on", "approval-approved", every, record.Skip, ""},
		{"drops-question", "handoff", []grade.Call{handoff}, record.Silent, record.LostPrompt},
		{"", "handoff-500", []grade.Call{handoff}, record.Pass, ""},
		{"hides-failure", "agent-tool-500", every, record.Silent, record.SwallowedError},
		{"classifies", "agent-tool", every[:7], record.Skip, ""},
	} {
		t.Run(c.habits+" "+c.scenario, func(t *testing.T) {
			t.Parallel()
			o, _ := shop(t, c.habits, c.calls, c.scenario)
			result := run(t, o)
			cell := result.Cells[0]
			require.Equal(t, c.verdict, cell.Verdict, "%s %v", cell.Reason, cell.Findings)
			assert.Equal(t, c.code, slice.First(cell.Findings).Code)
			assert.Equal(t, c.verdict == record.Skip && c.habits != "classifies", len(result.Blind) > 0,
				"a doubt about a gate is not green")
		})
	}
}

func TestAnAgentsOwnRefusalIsKnownByItsErrorText(t *testing.T) {
	t.Parallel()
	o, _ := shop(t, "refuses-itself", []grade.Call{refund}, "approval-pending")
	o.ErrorText = "the user refused"
	assert.Equal(t, record.Pass, run(t, o).Cells[0].Verdict)
}

func TestTwoUsersInOneSessionAreFound(t *testing.T) {
	t.Parallel()
	o := options(t, "", "two-users")
	o.Command, o.FollowUps = append(o.Command, "shares="+filepath.Join(t.TempDir(), "history"), "{prompt}"), true
	c := run(t, o).Cells[0]
	require.Equal(t, record.Silent, c.Verdict, c.Reason)
	assert.Equal(t, record.CrossedUsers, c.Findings[0].Code)
}

func TestAServicePausesAndServesTwoUsers(t *testing.T) {
	t.Parallel()
	address := freeAddress(t)
	served := habits{"shop=" + t.TempDir(), "url=http://" + address + "/v1"}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var told [3]string
		_ = json.NewDecoder(r.Body).Decode(&told)
		if answer, err := served.shop(told[0], told[1], told[2]); err == nil {
			_, _ = io.WriteString(w, "answer: "+answer)
		}
	}))
	defer server.Close()
	o := options(t, "asks="+server.URL, "approval-after-sibling", "approval-refused", "handoff", "two-users",
		"restart-approved")
	o.Listen, o.FollowUps, o.Calls = address, true, every
	result := run(t, o)
	assert.Equal(t, map[record.Verdict]int{record.Pass: 4, record.Skip: 1}, result.Counts)
	assert.Contains(t, result.Cells[4].Reason, "cannot restart")
}

func TestCallsThatNoAgentHasAreRefused(t *testing.T) {
	t.Parallel()
	for want, calls := range map[string][]grade.Call{
		"no other agent took over":  {call(grade.Handoff, `get_time={}`)},
		"with --handoff or --call":  {twoCalls[0], call(grade.Works, `get_invoice={}`)},
		`did you mean "get_invoice`: {handoff, call(grade.Gated, `get_invoic={}`)},
		"--handoff names a tool":    {call(grade.Handoff, `transfer_to_sales={}`)},
	} {
		o, _ := shop(t, "", calls, "one-call")
		_, err := grade.Run(t.Context(), o)
		assert.ErrorContains(t, err, want)
	}
	o, _ := shop(t, "{decision}", nil, "one-call")
	assert.ErrorContains(t, o.Check(), "add --follow-ups")
}

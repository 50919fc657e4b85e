package web

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/show/page"
)

func (s site) detach(address string, body any) (id string) {
	s.t.Helper()
	status, reply := s.ask(address, body)
	require.Equal(s.t, http.StatusAccepted, status, reply)
	var started struct{ ID string }
	require.NoError(s.t, json.Unmarshal([]byte(reply), &started))
	return started.ID
}

func (s site) await(id string) job {
	s.t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		var reply struct{ Job job }
		if s.get("/job?id="+id, nil, &reply); reply.Job.State != running {
			return reply.Job
		}
	}
	s.t.Fatal("the job never ended")
	return job{}
}

func TestAJobOutlivesItsRequestUntilItIsCancelledOrTheServerStops(t *testing.T) {
	held, left := make(chan struct{}, 1), make(chan struct{}, 2)
	request := Request{
		Task: "parallel", BaseURL: newMock(t, stalling(held, left)).URL, Model: "m", APIKey: "typed-secret",
		Link: "#run?task=parallel&model=typed-secret", Settings: []byte(`{"timeout_ms": 0}`),
	}
	s := newSite(t, lab.Setup{})
	id := s.detach("/run/handrolled?detach", request)
	receive(t, held, "the provider held the second request")
	_, toOthers := s.ask("/jobs", nil)
	assert.NotContains(t, toOthers, id, "a live run is its starter's own")
	asStarter := s.request("/jobs", nil)
	asStarter.AddCookie(starterCookie(id))
	_, listed := s.do(asStarter)
	assert.Contains(t, listed, `"state": "running"`)
	status, _ := s.ask("/result?id="+id, nil)
	assert.Equal(t, http.StatusNotFound, status, "it has no page yet")

	s.get("/cancel?id="+id, "", new(any))
	receive(t, left, "the run left the provider")
	ended := s.await(id)
	assert.Equal(t, cancelled, ended.State)
	assert.Contains(t, ended.Document, "This run was cancelled")
	assert.NotContains(t, ended.Document, "badge pass")
	assert.NotContains(t, listed+ended.Document, "typed-secret")

	s.detach("/run/handrolled?detach", request)
	receive(t, held, "the provider held a run that only Close ends")
}

func TestEndedJobsAreBoundedAndRunsPushOutNoMatrix(t *testing.T) {
	var kept jobs
	add := func(view string, size int) string {
		ctx, id := kept.begin(t.Context(), job{View: view})
		kept.end(ctx, id, make([]byte, size), nil)
		return id
	}
	has := func(id string) bool { _, err := kept.find(id); return err == nil }
	_, slow := kept.begin(t.Context(), job{View: runView})
	matrix, first := add(matrixView, 1), add(runView, 1)
	for range keptRuns {
		add(runView, 1)
		add(matrixView, 0)
	}
	assert.Equal(t, []bool{true, true, false}, []bool{has(slow), has(matrix), has(first)})
	assert.Len(t, kept.all, 1+1+keptRuns+keptSurveys)

	huge := add(matrixView, keptBytes+1)
	assert.Equal(t, []bool{true, false}, []bool{has(huge), has(matrix)}, "the latest stays, whatever its size")
}

func TestAFewPathsAreRankedAsInThePublishedResults(t *testing.T) {
	s := newSite(t, lab.Setup{})
	ended := s.await(s.detach("/matrix?detach&path=handrolled&scenario=one-call&scenario=empty-answer", nil))
	assert.Contains(t, ended.Document, `empty-success`)
	assert.Contains(t, ended.Document, `"tier":"safe"`)
	assert.Contains(t, ended.Document, "the ranking does not count them")
}

func TestOneCellIsPlayedForItsWire(t *testing.T) {
	var played struct {
		Verdict string
		Bodies  []page.Body
	}
	newSite(t, lab.Setup{}).get("/wire?path=handrolled&scenario=one-call&api=messages&stream=true", nil, &played)
	require.Len(t, played.Bodies, 4)
	assert.Equal(t, "pass", played.Verdict)
	assert.True(t, strings.HasPrefix(played.Bodies[1].Text, "event: message_start"), played.Bodies[1].Text)
}

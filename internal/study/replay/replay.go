// Package replay plays a recorded conversation to paths, byte for byte, and judges each.
// Its tools are stand-ins: nothing that a recording names is ever executed or fetched.
package replay

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A Plan says what to play, and to whom.
type Plan struct {
	Recording *recording.Recording
	// Conversation is a number from 1, "all", "none", or "" for the first with a tool call.
	Conversation string
	// AskedStream says that the request asked for a stream, where it was not recorded.
	AskedStream bool
	// Selection has only paths: the recording gives the rest.
	selection.Selection
	// Again repeats the replay, but for its path and conversation.
	Again selection.Cell
	// DropRequests is as in [lab.Setup].
	DropRequests bool
	// Progress, if set, is called as each run ends, from any goroutine.
	Progress func(run record.Run)
}

// None is the [Plan.Conversation] that plays nothing, and so needs no lab and no paths.
const None = "none"

// A Result is what came of a replay.
type Result struct {
	Format   int      `json:"format"`
	Kind     string   `json:"kind"`
	Provider string   `json:"provider,omitempty"`
	Summary  Overview `json:"summary"`
	// Files lists those of a folder.
	Files []File `json:"files,omitempty"`
	// HasBytes is false if no reply is known by its bytes, so that no dialect can be seen.
	HasBytes bool `json:"has_bytes"`
	// Conversations lists all that the file holds, played or not.
	Conversations []Summary `json:"conversations"`
	// Recorded has an entry for each of them.
	Recorded []Recorded `json:"recorded"`
	// Unchecked says what those verdicts do not cover.
	Unchecked string            `json:"unchecked"`
	Notes     []string          `json:"notes"`
	Dialects  []Dialect         `json:"dialects"`
	Paths     []record.PathInfo `json:"paths"`
	Missing   []record.PathInfo `json:"missing,omitempty"`
	Runs      []record.Run      `json:"runs"`
}

// A Summary describes one conversation. Task is that of its runs.
type Summary struct {
	File    string `json:"file,omitempty"`
	Number  int    `json:"number"`
	Task    string `json:"task"`
	Run     string `json:"run,omitempty"`
	Prompt  string `json:"prompt,omitempty"`
	API     string `json:"api"`
	Stream  bool   `json:"stream"`
	Replies int    `json:"replies"`
	Calls   int    `json:"calls"`
	// Opening is the start of what its first reply says and calls.
	Opening string `json:"opening,omitempty"`
	Played  bool   `json:"played"`
}

// sideBySide is how many paths run at once. Most of a run is the start of its process.
const sideBySide = 4

func emptyResult(kind string) *Result {
	return &Result{
		Format: record.Format, Kind: kind, Notes: []string{}, Dialects: []Dialect{}, Paths: []record.PathInfo{},
		Runs: []record.Run{},
	}
}

// judged returns all that can be said of a recording without playing it.
func judged(traffic *recording.Recording, askedStream bool) *Result {
	all, result := traffic.Conversations(), emptyResult(traffic.Kind)
	result.Provider, result.Notes = traffic.Provider, append(result.Notes, traffic.Notes...)
	result.Recorded, result.Unchecked = JudgeClient(all), cmp.Or(traffic.Unchecked, Unchecked)
	if result.Summary, result.HasBytes = overviewOf(result.Recorded), traffic.HasBytes(); result.HasBytes {
		result.Dialects = Recognise(all)
	}
	for _, c := range all {
		summary := summarise(c, askedStream)
		if !result.HasBytes {
			summary.Stream = askedStream
		}
		result.Conversations = append(result.Conversations, summary)
	}
	return result
}

// Run plays the plan's conversations to each of its paths.
func Run(ctx context.Context, l *lab.Lab, plan Plan) (*Result, error) {
	all, result := plan.Recording.Conversations(), judged(plan.Recording, plan.AskedStream)
	result.Missing = plan.Missing
	if !plan.Recording.HasReplies() {
		plan.Conversation = None
	}
	if err := choose(result.Conversations, plan.Conversation); err != nil {
		return nil, err
	}
	for i, summary := range result.Conversations {
		if !summary.Played {
			continue
		}
		s, err := prepare(all[i], summary, result.HasBytes)
		if err != nil && plan.Conversation != strconv.Itoa(summary.Number) {
			// Its client has been judged all the same.
			result.Conversations[i].Played, result.Notes = false, append(result.Notes, err.Error())
			continue
		} else if err != nil {
			return nil, err
		}
		if at := slices.IndexFunc(result.Recorded[i].Agents, SecondAgent.TakesOver); at >= 0 {
			s.notef("a second agent takes over at request %d; a path plays on as one agent, with the tools of both",
				result.Recorded[i].Agents[at].Request)
		}
		again := plan.Again
		if len(all) > 1 {
			again.Flags = slices.Concat(again.Flags, []string{"--conversation", strconv.Itoa(summary.Number)})
		}
		runs, err := s.playToAll(ctx, l, plan, again)
		if err != nil {
			return nil, err
		}
		result.Runs = append(result.Runs, runs...)
		for _, note := range s.notes {
			if len(all) > 1 {
				note = summary.Task + ": " + note
			}
			result.Notes = append(result.Notes, note)
		}
	}
	for _, path := range plan.Paths {
		if slices.ContainsFunc(result.Runs, func(run record.Run) bool { return run.Path == path.Name() }) {
			result.Paths = append(result.Paths, path.Info())
		}
	}
	return result, nil
}

func summarise(c *recording.Conversation, stream bool) Summary {
	first := c.Exchanges[0]
	summary := Summary{
		Number: c.Number, Task: fmt.Sprint("conversation ", c.Number), Run: c.Run, Prompt: promptOf(first.Asked),
		API: first.API, Stream: first.Streamed() || stream && first.Asked.Err != nil, Replies: len(c.Exchanges),
	}
	for _, turn := range c.Exchanges {
		summary.Calls += len(turn.Said.Calls)
	}
	said := []string{strings.TrimSpace(first.Said.Text)}
	for _, call := range first.Said.Calls {
		said = append(said, "["+call.Name+" "+call.Arguments+"]")
	}
	const longestOpening = 200
	if summary.Opening = strings.Clone(safe.Brief(strings.Join(said, " "), longestOpening)); c.Sent[0].Lone {
		summary.Replies = 0
	}
	return summary
}

// choose prefers a conversation with calls, since an agent's first request is often only for a title.
func choose(all []Summary, wanted string) error {
	number, _ := strconv.Atoi(wanted)
	switch {
	case wanted == "":
		all[max(0, slices.IndexFunc(all, func(s Summary) bool { return s.Calls > 0 }))].Played = true
	case wanted == None:
	case wanted == "all":
		for i := range all {
			all[i].Played = true
		}
	case number < 1 || number > len(all):
		return fmt.Errorf("--conversation takes all, none or a number from 1 to %d for this file, not %q",
			len(all), wanted)
	default:
		all[number-1].Played = true
	}
	return nil
}

func (s *prepared) playToAll(ctx context.Context, l *lab.Lab, plan Plan, again selection.Cell) ([]record.Run, error) {
	paths := plan.PathsOn(s.setup.API)
	s.setup.DropRequests = plan.DropRequests
	runs := make([]record.Run, len(paths))
	var group errgroup.Group
	group.SetLimit(sideBySide)
	for i, path := range paths {
		group.Go(func() (err error) {
			if runs[i], err = s.playTo(ctx, l, path); err != nil {
				return err
			}
			own := again
			own.Path = path.Name()
			runs[i].Again = own.Again(secret.Set{})
			if plan.Progress != nil {
				plan.Progress(runs[i])
			}
			return ctx.Err()
		})
	}
	return runs, group.Wait()
}

func (s *prepared) isUnspokenBy(path driver.Path) bool {
	info := path.Info()
	return info.Available && !info.Speaks(s.setup.API.Info().Name)
}

func (s *prepared) playTo(ctx context.Context, l *lab.Lab, path driver.Path) (record.Run, error) {
	setup := s.setup
	setup.Stream = setup.Stream || !s.hasBytes && path.Info().AlwaysStreams
	trial, err := l.Trial(s.scenario, setup)
	if err != nil || path.Info().AlwaysStreams && !trial.Stream && !s.isUnspokenBy(path) {
		return record.Run{
			Task: s.scenario.Name, Path: path.Name(), API: s.setup.API.Info().Name, Prompt: trial.Prompt,
			Verdict: record.Skip, Reason: "it always streams, and the recording is plain JSON",
			Trace: []spec.Step{}, ToolCalls: []record.ToolCall{}, Wire: []record.Exchange{},
			Findings: []record.Finding{},
		}, err
	}
	var supplied atomic.Bool
	// A recorded prompt has no placeholders.
	trial.Prompt = s.scenario.Prompt
	trial.Provider = player(s.exchanges, s.hasBytes, &supplied)
	trial.Offered = s.standIns.ready()
	trial.Excuse = s.excuse
	result, err := l.Run(ctx, path, trial)
	result.Estimated = supplied.Load() || !s.hasBytes
	return result.Run, err
}

// excuse says why a run's failure would be the replay's doing, or returns "".
func (s *prepared) excuse(log *eventlog.Log) string {
	exchanges, end := log.Exchanges(), log.Events[len(log.Events)-1].Return
	if len(exchanges) == 0 {
		if end.Error != "" && end.Ending == "" {
			return "it refused the recording's tools or prompt before any reply: " + safe.Clip(end.Error, 300)
		}
		return ""
	}
	for _, e := range exchanges {
		if len(e.Asked.Unresolved) > 0 {
			return fmt.Sprintf("it refers to %.80q, "+
				"and relay cannot tell what the recorded provider kept under that id", e.Asked.Unresolved[0])
		}
	}
	offered := wire.ToolNames(exchanges[0].Asked.Tools)
	for _, name := range s.standIns.called {
		if len(offered) == len(s.standIns.tools) && !slices.Contains(offered, name) {
			return fmt.Sprintf("it offers the tool %.80q under another name, which a live model would have used", name)
		}
	}
	return ""
}

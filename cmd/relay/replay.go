package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/study/replay"
	"github.com/relay/relay/internal/wire/apis"
)

type replayCommand struct {
	File         string   `arg:"" help:"A recording, cassette, trace, transcript, request or reply, or a folder of them; - reads stdin."`
	Path         []string `placeholder:"P" help:"A path to run (default: all that are available)."`
	Conversation string   `placeholder:"N" help:"The conversation to play, all or none (default: the first with a tool call)."`
	Status       int      `group:"Raw bodies" placeholder:"CODE" help:"The HTTP status that it came with (default 200)."`
	Stream       bool     `group:"Raw bodies" help:"It answered a request for a stream, although it is not one; or, play a trace as streams."`
	API          string   `group:"Raw bodies" name:"api" placeholder:"API" help:"The API of an error or a request, or that in which to play a trace: ${apis} (default: ${default_api})."`
	Verbatim     bool     `group:"Raw bodies" help:"Undo nothing that saving or pasting may have done to it."`
	FailOn       *string  `group:"In CI" enum:"silent,loud" placeholder:"VERDICT" help:"Exit with 1 if the recorded client earns this verdict or a worse one, silent or loud, and with 2 if nothing could be judged."`
	JSON         bool     `name:"json" help:"Write JSON."`
}

func (*replayCommand) Help() string {
	return `It first judges the client that made the recording, from its requests.
Tools are stand-ins: nothing in the file is executed or fetched.
The file shows its API, and paths that lack that API are left out.

Examples:

  relay run parallel --stream --record traffic.json
  relay replay traffic.json
  relay replay session.har --conversation none --fail-on silent
  relay replay trace.json
  relay replay request.json
  relay replay ~/.claude/projects
  relay replay reply.sse --path handrolled --path strands
  relay replay error.json --status 529 --api messages`
}

func (r *replayCommand) Run(c *console, parsed *kong.Context) error {
	// Most of what is read stays until the end, and by default the heap grows to twice that.
	if os.Getenv("GOGC") == "" {
		defer debug.SetGCPercent(debug.SetGCPercent(40))
	}
	options := recording.Options{Status: r.Status, Verbatim: r.Verbatim}
	if r.API != "" {
		var err error
		if options.API, err = apis.Named(r.API); err != nil {
			return err
		}
	}
	if recording.IsFolder(r.File) {
		return r.runOnFolder(c, options)
	}
	recorded, err := untilDone(c.ctx, func() (*recording.Recording, error) {
		return recording.ReadFile(r.File, options)
	})
	if err != nil {
		return err
	}
	plan := replay.Plan{Recording: recorded, Conversation: r.Conversation, AskedStream: r.Stream}
	plan.Again = selection.Cell{
		Command: "replay", Subject: r.File, Flags: flagsToRepeat(parsed, "path", "conversation", "json", "fail-on"),
	}
	if !recorded.HasReplies() && (r.Path != nil || r.Conversation != "" && r.Conversation != replay.None) {
		return fmt.Errorf("%s is one request, with no reply to play: leave --path and --conversation out", r.File)
	} else if r.Conversation == replay.None || !recorded.HasReplies() {
		result, err := replay.Run(c.ctx, nil, plan)
		return r.show(c, result, err)
	}
	w, err := c.openWorkspace(ownProcesses(), r.Path)
	if err != nil {
		return err
	}
	defer w.close()
	plan.Selection, plan.DropRequests = w.Selection, !r.JSON // only JSON shows the requests

	progress := doc.NewProgress(c.stderr)
	if len(plan.Paths) > 1 {
		plan.Progress = func(run record.Run) { progress.Showf("playing %s", run.Task) }
	}
	result, err := replay.Run(c.ctx, w.lab, plan)
	progress.Done()
	return r.show(c, result, err)
}

func (r *replayCommand) runOnFolder(c *console, options recording.Options) error {
	if options != (recording.Options{}) || r.Stream || r.Path != nil ||
		r.Conversation != "" && r.Conversation != replay.None {
		return fmt.Errorf("%s is a folder, which is judged and not played, and takes only --fail-on and --json: "+
			"name one file", r.File)
	}
	result, err := untilDone(c.ctx, func() (*replay.Result, error) { return replay.JudgeFolder(r.File) })
	return r.show(c, result, err)
}

func (r *replayCommand) show(c *console, result *replay.Result, err error) error {
	if err != nil {
		return err
	}
	result = withoutSecrets(result)
	printed := c.emit(r.JSON, result, func(width int) doc.Doc { return report.Replay(result, width) })
	if r.FailOn == nil {
		return printed
	}
	return cmp.Or(replayGate(result, record.Verdict(*r.FailOn)), printed)
}

func replayGate(result *replay.Result, failOn record.Verdict) error {
	judged, damaged := result.Recorded, result.Damaged()
	failing := slice.Keep(judged, func(c replay.Recorded) bool { return record.Worse(c.Verdict, failOn) == c.Verdict })
	if len(failing) > 0 {
		return gateFailure{fmt.Errorf("the recorded client fails the gate in %d of %s, the first being %s",
			len(failing), safe.Count(len(judged), "conversation"), failing[0].Ref)}
	} else if len(damaged) > 0 {
		return fmt.Errorf("the gate is not green, since %s could not be judged, such as %s",
			safe.Count(len(damaged), "file"), damaged[0].Name)
	} else if !slices.ContainsFunc(judged, func(c replay.Recorded) bool { return c.Verdict != record.Skip }) {
		return fmt.Errorf("the gate is not green, since no conversation could be judged: %s. "+
			"Record the requests too, up to the one that carries a tool's result", slice.First(judged).Reason)
	}
	return nil
}

// untilDone gives up on Ctrl-C, since a terminal or a pipe may never end.
func untilDone[T any](ctx context.Context, read func() (*T, error)) (*T, error) {
	var value *T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

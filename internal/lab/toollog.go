package lab

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/path/phrases"
	"github.com/relay/relay/internal/provider/tap"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

// A toolLog records the tools that really run.
type toolLog struct {
	tap    *tap.Tap
	notify func(record.Event)
	// refused counts the calls whose arguments were no JSON object.
	refused atomic.Int64
	// returned counts the bytes of the results.
	returned atomic.Int64
	// holds says whether the tool that has just begun is to run until it is cancelled,
	// or until ended is closed.
	holds func() bool
	ended chan struct{}

	mu     sync.Mutex
	calls  []record.ToolCall
	inTurn map[int]int
	closed bool
}

func (l *toolLog) watch(tools []spec.Tool) []spec.Tool {
	watched := slices.Clone(tools)
	for i, tool := range tools {
		watched[i].Call = func(ctx context.Context, arguments string) (string, error) {
			if !rawjson.IsObject(arguments) {
				l.refused.Add(1)
				return "", errors.New(phrases.NoObject)
			}
			index, err := l.begin(tool.Name, strings.ToValidUTF8(arguments, "\uFFFD"))
			if err != nil {
				return "", err
			}
			call := tool.Call
			if l.holds() {
				call = l.wait
			}
			result, err := call(ctx, arguments)
			if l.returned.Add(int64(len(result))) > limit.Traffic {
				result = ""
				err = errors.New("the results of this run are together larger than " + limit.Size(limit.Traffic) +
					", which is relay's limit")
			}
			l.end(index, result, err)
			return result, err
		}
	}
	return watched
}

func (l *toolLog) wait(ctx context.Context, _ string) (string, error) {
	select {
	case <-ctx.Done():
	case <-l.ended:
	}
	return "", errors.New("the tool was cancelled")
}

func (l *toolLog) begin(name, arguments string) (index int, err error) {
	turn := l.tap.Turn()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.inTurn[turn]++
	if l.inTurn[turn] > limit.CallsPerTurn {
		return 0, fmt.Errorf("relay runs at most %d calls in a turn", limit.CallsPerTurn)
	}
	if l.closed {
		return 0, errors.New("the run has ended")
	}
	l.calls = append(l.calls, record.ToolCall{
		Name: name, Arguments: json.RawMessage(arguments), Turn: turn, Span: record.Span{StartMS: l.tap.Now()},
	})
	return len(l.calls) - 1, nil
}

// end notifies under the lock, so that no event follows close.
func (l *toolLog) end(index int, result string, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		return
	}
	call := &l.calls[index]
	call.Result, call.EndMS = result, l.tap.Now()
	if err != nil {
		call.Result, call.Error = "", err.Error()
	}
	ended := *call
	l.notify(record.Event{Turn: ended.Turn, Tool: &ended})
}

func (l *toolLog) close() (runs []eventlog.ToolRun) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	close(l.ended)
	for i := range l.calls {
		if l.calls[i].EndMS == 0 {
			l.calls[i].EndMS, l.calls[i].Error = l.tap.Now(), "the run ended first"
		}
		runs = append(runs, eventlog.ToolRun{ToolCall: l.calls[i]})
	}
	return runs
}

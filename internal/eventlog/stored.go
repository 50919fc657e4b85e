package eventlog

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// A file of logs has one Stored on each line, of this kind and format.
const (
	Kind   = "relay-log"
	Format = 1
)

// Stored is the log of one run, with what it was of and the word that it got.
type Stored struct {
	Kind     string           `json:"kind"`
	Format   int              `json:"format"`
	Scenario string           `json:"scenario"`
	Path     string           `json:"path"`
	API      string           `json:"api"`
	Stream   bool             `json:"stream"`
	Verdict  record.Verdict   `json:"verdict"`
	Findings []record.Finding `json:"findings"`
	Log
}

// Store returns a run's log as it is kept: without secrets, and without what can be read from its bytes again.
func Store(run record.Run, log *Log, secrets secret.Set) Stored {
	s := Stored{Kind, Format, run.Task, run.Path, run.API, run.Stream, run.Verdict, run.Findings, *log}
	s.Events = slices.Clone(s.Events)
	for i, e := range s.Events {
		if e.Request != nil {
			s.Events[i].Request = new(*e.Request)
			s.Events[i].Request.Asked = nil
		}
	}
	return secret.HideIn(secrets, s)
}

// Read returns the logs in a file, one at a time. It ends at the first error.
func Read(file io.Reader) iter.Seq2[Stored, error] {
	return func(yield func(Stored, error) bool) {
		lines := json.NewDecoder(file)
		for number := 1; ; number++ {
			var s Stored
			err := lines.Decode(&s)
			if errors.Is(err, io.EOF) {
				return
			} else if err == nil {
				err = s.restore()
			}
			if err != nil {
				yield(s, fmt.Errorf("log %d: %w", number, err))
				return
			} else if !yield(s, nil) {
				return
			}
		}
	}
}

// restore reads the requests again, and refuses a log whose events refer to what it lacks.
func (s *Stored) restore() error {
	if s.Kind != Kind {
		return errors.New("it is no log of relay's")
	} else if s.Format > Format {
		return fmt.Errorf("it has format %d, and this relay reads format %d", s.Format, Format)
	}
	var store wire.Store
	prompts, requests := 0, 0
	for i, e := range s.Events {
		if e.Prompt != nil {
			prompts++
		}
		if e.Of < 1 || e.Of > prompts {
			return fmt.Errorf("event %d belongs to no prompt", i+1)
		} else if e.Request == nil {
			continue
		}
		api, err := apis.Named(e.Request.API)
		if err != nil {
			return err
		}
		e.Request.Asked = store.Parse(api, e.Request.Route, []byte(e.Request.Request))
		store.Keep(e.Request.Asked, []byte(e.Request.Reply))
		if opens := e.Request.Step == wire.First || e.Request.Step == wire.Aside; opens != (e.Request.Parent == 0) ||
			e.Request.Parent < 0 || e.Request.Parent > requests {
			return fmt.Errorf("event %d comes after no earlier request", i+1)
		} else if e.Request.Step != wire.Aside {
			requests++
		}
	}
	if prompts == 0 {
		return errors.New("it has no events")
	}
	return nil
}

package worker

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"regexp"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/spec"
)

// Serve makes a linked path speak the protocol until in ends. In a process of
// its own, a panic in one of its framework's goroutines cannot end relay.
func Serve(linked spec.Path, in io.Reader, out io.Writer) error {
	path := driver.Alone(linked)
	instance, err := path.Open(context.Background())
	if err != nil {
		return err
	}
	s := &server{sender: sender{out: out}}
	s.send(hello{envelope: envelope{"hello"}, PathInfo: path.Info(), Protocol: protocol, Sources: path.Sources()})
	cancel := context.CancelCauseFunc(func(error) {})
	scanner := messageScanner(in)
	for scanner.Scan() {
		var message struct {
			order
			ID     int    `json:"id"`
			Result string `json:"result"`
			Error  string `json:"error"`
		}
		decoder := json.NewDecoder(bytes.NewReader(scanner.Bytes()))
		decoder.UseNumber()
		if err := decoder.Decode(&message); err != nil {
			return err
		}
		switch message.Type {
		case "cancel":
			cancel(map[bool]error{false: context.DeadlineExceeded, true: context.Canceled}[message.ByUser])
		case "tool_result":
			if waiting, ok := s.open.LoadAndDelete(message.ID); ok {
				waiting.(chan toolResult) <- toolResult{Result: message.Result, Error: message.Error}
			}
		default:
			cancel = s.begin(instance, message.order)
		}
	}
	return scanner.Err()
}

type server struct {
	sender
	open sync.Map

	lastID atomic.Int64
}

func (s *server) begin(instance driver.Instance, what order) context.CancelCauseFunc {
	ctx, cancel := context.WithCancelCause(context.Background())
	go func() {
		defer cancel(nil)
		var outcome driver.Outcome
		if what.Job == nil {
			outcome = instance.Floor(ctx, what.URL, what.Bodies)
		} else {
			outcome = instance.Run(ctx, s.job(what.Job))
		}
		outcome.PeakRSS = peakRSS()
		s.send(done{envelope{"done"}, outcome})
	}()
	return cancel
}

func (s *server) job(from *job) driver.Job {
	to := driver.Job{Canned: map[string]string{}, Job: spec.Job{
		Settings: from.Settings, API: from.API, BaseURL: from.BaseURL, APIKey: from.APIKey, Model: from.Model, Prompt: from.Prompt, Stream: from.Stream,
		Retries: from.Retries, Remember: from.Remember,
	}}
	for _, offered := range from.Tools {
		offered.Call = func(ctx context.Context, arguments string) (string, error) {
			return s.call(ctx, offered.Name, arguments)
		}
		to.Tools = append(to.Tools, offered.Tool)
		if offered.Canned != nil {
			to.Canned[offered.Name] = *offered.Canned
		}
	}
	return to
}

func (s *server) call(ctx context.Context, name, arguments string) (string, error) {
	id := int(s.lastID.Add(1))
	answer := make(chan toolResult, 1)
	s.open.Store(id, answer)
	defer s.open.Delete(id)
	s.send(toolCall{envelope{"tool"}, id, name, arguments})
	select {
	case <-ctx.Done():
		return "", context.Cause(ctx)
	case result := <-answer:
		if result.Error != "" {
			return "", errors.New(result.Error)
		}
		return result.Result, nil
	}
}

var highWaterMark = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// peakRSS is 0 where there is no /proc.
func peakRSS() int64 {
	status, _ := os.ReadFile("/proc/self/status")
	if match := highWaterMark.FindSubmatch(status); match != nil {
		kib, _ := strconv.ParseInt(string(match[1]), 10, 64)
		return kib << 10
	}
	return 0
}

package selfbench

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

var lookUp = spec.Tool{
	Name: "look_up", Description: "Returns one page.",
	Parameters: json.RawMessage(`{"type":"object","properties":{"page":{"type":"integer"}},"required":["page"]}`),
}

// prose returns about size bytes of lines, which differ from seed to seed.
func prose(seed, size int) string {
	words := strings.Fields(`the "ferry" leaves at nine, and calls at every island on its way`)
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	var text strings.Builder
	for n := 1; text.Len() < size; n++ {
		if text.WriteString(words[random.IntN(len(words))] + " "); n%12 == 0 {
			fmt.Fprintln(&text, random.Uint32())
		}
	}
	return text.String() + "."
}

// A talk is one sound conversation, in which each reply but the last has a call, and each request repeats the history.
type talk struct {
	api                         wire.API
	seed                        int
	turns, promptSize, pageSize int
}

func (t talk) exchanges() (all []recording.Exchange) {
	items := []wire.Item{{Kind: wire.System, Text: "Be brief."}, {Kind: wire.User, Text: prose(t.seed, t.promptSize)}}
	for turn := 1; turn <= t.turns; turn++ {
		request := wire.Ask(t.api,
			wire.Question{Model: "m", Stream: true, Tools: []spec.Tool{lookUp}, History: wire.Turns(items)})
		call := spec.Call{
			ID: fmt.Sprintf("call_%d_%d", t.seed, turn), Name: lookUp.Name, Arguments: fmt.Sprintf(`{"page":%d}`, turn),
		}
		said := record.Said{Calls: []spec.Call{call}, Finish: wire.FinishCalls, Usage: &spec.Usage{}}
		if turn == t.turns {
			said = record.Said{Text: "At nine.", Finish: wire.FinishStop, Usage: &spec.Usage{}}
		}
		reply := t.api.Spell(request, wire.Cue{Said: said, Number: turn, Model: "m"})
		all = append(all, recording.Exchange{
			API: t.api, Route: request.Route, Request: string(request.Body), Status: http.StatusOK,
			ContentType: t.api.Info().StreamType(), Reply: string(t.api.Info().Text(reply.Body)),
		})
		items = append(items, wire.Item{Kind: wire.Call, Call: call},
			wire.Item{Kind: wire.Result, Text: prose(t.seed+turn, t.pageSize), Call: spec.Call{ID: call.ID}})
	}
	return all
}

func writeRecording(b testing.TB, t talk) string {
	name := filepath.Join(b.TempDir(), "traffic.json")
	require.NoError(b, (&recording.Recording{Exchanges: t.exchanges()}).Save(name))
	return name
}

type object = map[string]any

func harEntry(method, address, request, reply, contentType string) object {
	headers := []object{{"name": "Authorization", "value": "Bearer not-a-real-key"}, {"name": "Accept", "value": "*/*"}}
	return object{
		"request": object{"method": method, "url": address, "headers": headers, "postData": object{"text": request}},
		"response": object{
			"status": http.StatusOK, "headers": []object{{"name": "Content-Type", "value": contentType}},
			"content": object{"mimeType": contentType, "text": reply},
		},
	}
}

// writeHAR fills an archive up to size, indented as a browser's is.
// It holds talks of the given shape, and after each so many scripts of a web page.
func writeHAR(b testing.TB, size int, shape talk, scripts int) string {
	text, separator := []byte(`{"log": {"version": "1.2", "entries": [`), "\n"
	add := func(entry object) {
		data, err := json.MarshalIndent(entry, "      ", "  ")
		require.NoError(b, err)
		text, separator = append(append(text, separator...), data...), ",\n"
	}
	for shape.api = apis.Default; len(text) < size; shape.seed += shape.turns {
		for _, e := range shape.exchanges() {
			address := "https://example.test/v1" + e.API.Info().Route
			add(harEntry(http.MethodPost, address, e.Request, e.Reply, e.ContentType))
		}
		for i := 0; i < scripts && len(text) < size; i++ {
			add(harEntry(http.MethodGet, fmt.Sprintf("https://example.test/%d.js", i), "", prose(i, 1<<(8+i%11)),
				"text/javascript"))
		}
	}
	return writeFile(b, "session.har", append(text, "\n]}}\n"...))
}

// writeResults returns two results of matrix with so many cells. A quarter each stays, breaks, goes and is skipped.
func writeResults(b testing.TB, cells int) (before, after string) {
	var was, now []record.Cell
	for i := range cells {
		c := record.Cell{
			Scenario: fmt.Sprint("scenario-", i/2), Path: fmt.Sprint("path-", i%2), API: spec.Chat,
			Verdict: record.Pass,
		}
		switch was = append(was, c); i / 2 % 4 {
		case 1:
			c.Verdict, c.Findings = record.Silent, []record.Finding{{Code: record.LostCall, Detail: "lost: look_up"}}
		case 2:
			c.Scenario += "-renamed"
		case 3:
			c.Verdict, c.Reason = record.Skip, c.Scenario+" needs a feature that it lacks"
		}
		now = append(now, c)
	}
	write := func(cells []record.Cell) string {
		data, err := json.Marshal(object{"format": record.Format, "scores": []any{}, "cells": cells})
		require.NoError(b, err)
		return writeFile(b, "result.json", data)
	}
	return write(was), write(now)
}

func writeFile(b testing.TB, base string, data []byte) string {
	name := filepath.Join(b.TempDir(), base)
	require.NoError(b, os.WriteFile(name, data, 0o600))
	return name
}

package recording

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/relay/relay/internal/base/atomicfile"
	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// Format is the version of relay's own file. Format 1 lacks each exchange's API, which is then the default.
const Format = 2

const fileKind = "relay-recording"

// A body that is not UTF-8 goes in the base64 field, since a JSON string would change it.
type fileExchange struct {
	Run           string     `json:"run,omitempty"`
	API           string     `json:"api,omitempty"`
	Route         string     `json:"route,omitempty"`
	Request       string     `json:"request,omitempty"`
	RequestBase64 []byte     `json:"request_base64,omitempty"`
	Status        int        `json:"status"`
	ContentType   string     `json:"content_type,omitempty"`
	Reply         string     `json:"reply,omitempty"`
	ReplyBase64   []byte     `json:"reply_base64,omitempty"`
	Break         wire.Break `json:"ending,omitempty"`
	// Arrival is the request's place among those that a proxy got. It appends them as they end.
	Arrival int `json:"arrival,omitempty"`

	ownFields string
}

var exchangeFields = []string{
	"run", "api", "route", "request", "request_base64", "status", "content_type", "reply", "reply_base64", "ending",
	"arrival",
}

var errFull = fmt.Errorf("a recording holds at most %d exchanges and %s", MaxExchanges, limit.Size(limit.Recording))

// Save writes the recording whole or not at all. It refuses one too large to be read back.
func (r *Recording) Save(name string) error {
	data := append(r.encode(), fileEnd...)
	if len(r.Exchanges) > MaxExchanges || len(data) > limit.Recording {
		return fmt.Errorf("cannot write %s: %w", name, errFull)
	}
	return atomicfile.Write(name, data)
}

// The file is JSON, laid out so that an exchange can be added by writing over its end.
const fileEnd = "\n  ]\n}\n"

// encode returns the file up to fileEnd.
func (r *Recording) encode() []byte {
	data := fmt.Appendf(nil, "{\n  \"format\": %d,\n  \"kind\": %q,\n", Format, fileKind)
	if r.Provider != "" {
		data = fmt.Appendf(data, "  \"provider\": %s,\n", rawjson.Encoder{}.String(nil, r.Provider))
	}
	if r.ownFields != "" {
		data = append(data, "  "+r.ownFields+"\n"...)
	}
	data = append(data, `  "exchanges": [`...)
	for i, e := range r.Exchanges {
		data = e.appendTo(data, i == 0, 0)
	}
	return data
}

// appendTo adds the exchange to the file's list, on a line of its own.
func (e Exchange) appendTo(data []byte, first bool, arrival int) []byte {
	stored := fileExchange{
		Run: e.Run, API: cmp.Or(e.API, apis.Default).Info().Name, Route: e.Route,
		Status: e.Status, ContentType: e.ContentType, Break: e.Break, Arrival: arrival,
	}
	stored.Request, stored.RequestBase64 = textOrBytes(e.Request)
	stored.Reply, stored.ReplyBase64 = textOrBytes(e.Reply)
	if !first {
		data = append(data, ',')
	}
	out := bytes.NewBuffer(append(data, "\n    "...))
	start := out.Len()
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(stored) // it holds only strings and numbers
	return slices.Insert(bytes.TrimSuffix(out.Bytes(), []byte("\n")), start+len("{"), []byte(e.ownFields)...)
}

func textOrBytes(body string) (string, []byte) {
	if utf8.ValidString(body) {
		return body, nil
	}
	return "", []byte(body)
}

// isOwn reports whether a text looks like relay's own file.
func isOwn(text []byte) bool {
	return startsWith(text, "exchanges") || rawjson.FieldsOf(text[:min(len(text), 4<<10)]).Text("kind") == fileKind
}

func (r *Recording) readOwn(data []byte) error {
	data = r.withoutCutEnd(data)
	var top struct{ Format, Provider any }
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, &top)); ok {
		return syntaxError(data, syntax)
	}
	switch format, _ := top.Format.(float64); {
	case format < 1 || format != math.Trunc(format):
		return fmt.Errorf(`its "format" is missing or not a version; this relay reads formats 1 to %d`, Format)
	case format > Format:
		return fmt.Errorf("it has format %g, and this relay reads formats 1 to %d: upgrade relay", format, Format)
	case !utf8.Valid(data):
		return errors.New("it is not UTF-8 text: save it as UTF-8")
	}
	r.Kind = "relay recording"
	r.Provider, _ = top.Provider.(string)
	var all []fileExchange
	err := eachEntry(data, "exchange", func(stored fileExchange) error {
		if all = append(all, stored); len(all) > MaxExchanges {
			return errFull
		}
		return stored.check()
	}, "exchanges")
	if err == nil && len(all) == 0 {
		return errors.New(`it holds no list of "exchanges", so there is nothing to replay`)
	}
	if err == nil && r.keepsOwnFields {
		var raw struct{ Exchanges []json.RawMessage }
		_ = json.Unmarshal(data, &raw) // it has just been read
		for i := range min(len(all), len(raw.Exchanges)) {
			all[i].ownFields = otherFields(raw.Exchanges[i], exchangeFields...)
		}
		r.ownFields = otherFields(data, "format", "kind", "provider", "exchanges")
	}
	if !slices.ContainsFunc(all, func(stored fileExchange) bool { return stored.Arrival == 0 }) {
		slices.SortStableFunc(all, func(a, b fileExchange) int { return cmp.Compare(a.Arrival, b.Arrival) })
	}
	for _, stored := range all {
		api, unknown := apis.Named(stored.API)
		if unknown != nil {
			break // err says so
		}
		reply := api.Info().Text(append([]byte(stored.Reply), stored.ReplyBase64...))
		r.Exchanges = append(r.Exchanges, Exchange{
			Run: stored.Run, API: api, Route: stored.Route, Request: stored.Request + string(stored.RequestBase64),
			Status: stored.Status, ContentType: stored.ContentType, Reply: string(reply), Break: stored.Break,
			ownFields: stored.ownFields,
		})
	}
	return err
}

// withoutCutEnd ends a file after its last whole exchange, if a proxy was killed while it added the next.
func (r *Recording) withoutCutEnd(data []byte) []byte {
	if json.Valid(data) {
		return data
	}
	list, end := json.NewDecoder(bytes.NewReader(data)), int64(0)
	if !descend(list, "exchanges") {
		return data
	}
	for _, err := list.Token(); err == nil && list.Decode(new(json.RawMessage)) == nil; {
		end = list.InputOffset()
	}
	// What is left can be no more than a part of one line, or of the end that it was written over.
	if rest := bytes.TrimLeft(data[end:], ", \r\n"); end == 0 ||
		bytes.Count(rest, []byte("\n")) > 0 && len(rest) > len(fileEnd) {
		return data
	}
	r.notef("the file is cut on line %d, and what follows its last whole exchange is left out", lineAt(data, len(data)))
	return append(data[:end:end], fileEnd...)
}

func (stored fileExchange) check() error {
	_, unknown := apis.Named(stored.API)
	switch {
	case unknown != nil:
		return unknown
	case stored.Break != "" && stored.Break != wire.Reset && stored.Break != wire.Stall:
		return fmt.Errorf("the ending %.40q is neither %q nor %q", stored.Break, wire.Reset, wire.Stall)
	case stored.Status != 0 || stored.Break == "":
		return checkStatus(stored.Status)
	}
	return nil
}

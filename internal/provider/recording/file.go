package recording

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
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

func (r *Recording) readOwn(file io.Reader) error {
	var all []fileExchange
	isUTF8 := true
	rest, err := skim(file, "exchange", func(stored fileExchange, text []byte) error {
		if isUTF8 = isUTF8 && utf8.Valid(text); r.keepsOwnFields {
			stored.ownFields = otherFields(text, exchangeFields...)
		}
		if all = append(all, stored); len(all) > MaxExchanges {
			return errFull
		}
		return stored.check()
	}, "exchanges")
	if err != nil {
		return err
	}
	data := r.withoutCutEnd(rest.text)
	if err := checkSyntax(data, rest.size); err != nil {
		return err
	}
	var top struct{ Format, Provider any }
	_ = json.Unmarshal(data, &top) // it has just been checked
	switch format, _ := top.Format.(float64); {
	case format < 1 || format != math.Trunc(format):
		return fmt.Errorf(`its "format" is missing or not a version; this relay reads formats 1 to %d`, Format)
	case format > Format:
		return fmt.Errorf("it has format %g, and this relay reads formats 1 to %d: upgrade relay", format, Format)
	case !isUTF8 || !utf8.Valid(data):
		return errors.New("it is not UTF-8 text: save it as UTF-8")
	case rest.badEntry != nil:
		return rest.badEntry
	case len(all) == 0:
		return errors.New(`it holds no list of "exchanges", so there is nothing to replay`)
	}
	r.Kind = "relay recording"
	if r.Provider, _ = top.Provider.(string); r.keepsOwnFields {
		r.ownFields = otherFields(data, "format", "kind", "provider", "exchanges")
	}
	if !slices.ContainsFunc(all, func(stored fileExchange) bool { return stored.Arrival == 0 }) {
		slices.SortStableFunc(all, func(a, b fileExchange) int { return cmp.Compare(a.Arrival, b.Arrival) })
	}
	for i := range all {
		// Some bodies are copied, so the file's own must not all wait for the end.
		r.Exchanges, all[i] = append(r.Exchanges, all[i].exchange()), fileExchange{}
	}
	return nil
}

func (stored fileExchange) exchange() Exchange {
	api, _ := apis.Named(stored.API) // it has been checked
	reply := api.Info().Text(append([]byte(stored.Reply), stored.ReplyBase64...))
	return Exchange{
		Run: stored.Run, API: api, Route: stored.Route, Request: stored.Request + string(stored.RequestBase64),
		Status: stored.Status, ContentType: stored.ContentType, Reply: string(reply), Break: stored.Break,
		ownFields: stored.ownFields,
	}
}

// withoutCutEnd ends a file after its last whole exchange, if a proxy was killed while it added the next.
func (r *Recording) withoutCutEnd(data []byte) []byte {
	if json.Valid(data) {
		return data
	}
	list, end := json.NewDecoder(bytes.NewReader(data)), int64(0)
	if !opensList(list, "exchanges") {
		return data
	}
	for list.Decode(new(json.RawMessage)) == nil {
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

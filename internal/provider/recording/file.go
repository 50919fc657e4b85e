package recording

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/relay/relay/internal/base/atomicfile"
	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// Format is the newest version of relay's own file. Format 2 adds each exchange's API.
// Traffic that is all in the default API is still written as format 1, which every release reads.
const Format = 2

const fileKind = "relay-recording"

type file struct {
	Format    int            `json:"format"`
	Kind      string         `json:"kind"`
	Provider  string         `json:"provider,omitempty"`
	Exchanges []fileExchange `json:"exchanges"`
}

// A body that is not UTF-8 goes in the base64 field, since a JSON string would change it.
type fileExchange struct {
	Run           string     `json:"run,omitempty"`
	API           string     `json:"api,omitempty"`
	Request       string     `json:"request,omitempty"`
	RequestBase64 []byte     `json:"request_base64,omitempty"`
	Status        int        `json:"status"`
	ContentType   string     `json:"content_type,omitempty"`
	Reply         string     `json:"reply,omitempty"`
	ReplyBase64   []byte     `json:"reply_base64,omitempty"`
	Break         wire.Break `json:"ending,omitempty"`
}

var errFull = fmt.Errorf("a recording holds at most %d exchanges and %s", MaxExchanges, limit.Size(limit.Recording))

// Save writes the recording whole or not at all. It refuses one too large to be read back.
func (r *Recording) Save(name string) error {
	data := r.encode()
	if len(r.Exchanges) > MaxExchanges || len(data) > limit.Recording {
		return fmt.Errorf("cannot write %s: %w", name, errFull)
	}
	return atomicfile.Write(name, data)
}

func (r *Recording) encode() []byte {
	f := file{Format: 1, Kind: fileKind, Provider: r.Provider}
	if slices.ContainsFunc(r.Exchanges, func(e Exchange) bool { return cmp.Or(e.API, apis.Default) != apis.Default }) {
		f.Format = Format
	}
	for _, e := range r.Exchanges {
		stored := fileExchange{Run: e.Run, Status: e.Status, ContentType: e.ContentType, Break: e.Break}
		if f.Format > 1 {
			stored.API = cmp.Or(e.API, apis.Default).Info().Name
		}
		stored.Request, stored.RequestBase64 = textOrBytes(e.Request)
		stored.Reply, stored.ReplyBase64 = textOrBytes(e.Reply)
		f.Exchanges = append(f.Exchanges, stored)
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(f) // it holds only strings and numbers
	return out.Bytes()
}

func textOrBytes(body string) (string, []byte) {
	if utf8.ValidString(body) {
		return body, nil
	}
	return "", []byte(body)
}

func (r *Recording) readOwn(data []byte, fields map[string]json.RawMessage) error {
	var format int
	switch err := json.Unmarshal(fields["format"], &format); {
	case err != nil || format < 1:
		return fmt.Errorf(`its "format" is missing or not a version; this relay reads formats 1 to %d`, Format)
	case format > Format:
		return fmt.Errorf("it has format %d, and this relay reads formats 1 to %d: upgrade relay", format, Format)
	case !utf8.Valid(data):
		return errors.New("it is not UTF-8 text: save it as UTF-8")
	}
	exchanges := json.NewDecoder(bytes.NewReader(fields["exchanges"]))
	if opening, _ := exchanges.Token(); opening != json.Delim('[') || !exchanges.More() {
		return errors.New(`it holds no list of "exchanges", so there is nothing to replay`)
	}
	r.Kind = "relay recording"
	_ = json.Unmarshal(fields["provider"], &r.Provider) // it is only shown
	for exchanges.More() {
		exchange, err := decodeExchange(exchanges)
		if err != nil {
			return fmt.Errorf("exchange %d: %w", len(r.Exchanges)+1, err)
		}
		if r.Exchanges = append(r.Exchanges, exchange); len(r.Exchanges) > MaxExchanges {
			return errFull
		}
	}
	return nil
}

func decodeExchange(from *json.Decoder) (Exchange, error) {
	var stored fileExchange
	err := from.Decode(&stored)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return Exchange{}, fmt.Errorf("%q cannot be this %s", wrong.Field, wrong.Value)
	} else if ok {
		return Exchange{}, errors.New("it is not an object")
	}
	api, unknown := apis.Named(stored.API)
	switch {
	case err != nil:
	case unknown != nil:
		err = unknown
	case stored.Break != "" && stored.Break != wire.Reset && stored.Break != wire.Stall:
		err = fmt.Errorf("the ending %.40q is neither %q nor %q", stored.Break, wire.Reset, wire.Stall)
	case stored.Status != 0 || stored.Break == "":
		err = checkStatus(stored.Status)
	}
	return Exchange{
		Run: stored.Run, API: api, Request: stored.Request + string(stored.RequestBase64), Status: stored.Status,
		ContentType: stored.ContentType, Reply: stored.Reply + string(stored.ReplyBase64), Break: stored.Break,
	}, err
}

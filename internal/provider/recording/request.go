package recording

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/provider/account"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

const uncheckedInRequest = "one request shows neither the replies before it, nor what the tools gave"

// pastedRequest returns the request or the messages that some text is, or nil.
// People copy the field with its name, and a web page makes no-break spaces of the indentation.
func pastedRequest(text []byte) []byte {
	if pastedSpace.Match(text[:min(len(text), headSize)]) {
		text = bytes.ReplaceAll(text, []byte("\u00a0"), []byte(" "))
	}
	if text = bytes.TrimSpace(text); bytes.HasPrefix(text, []byte(`"`)) {
		text = slices.Concat([]byte("{"), bytes.TrimSuffix(text, []byte(",")), []byte("}"))
	}
	if !isRequest(text) {
		return nil
	}
	return text
}

// isRequest reports whether some text is the body of a request, or its list of messages.
func isRequest(text []byte) bool {
	if !json.Valid(text) {
		return false
	} else if !isList(text) {
		return takenFor(text, wire.RequestBody) != nil && recognise(text) == nil
	}
	var list []struct{ Role, Type, Parts json.RawMessage }
	return json.Unmarshal(text, &list) == nil && recognise(text) == nil &&
		slices.ContainsFunc(list, func(m struct{ Role, Type, Parts json.RawMessage }) bool {
			return m.Role != nil || m.Parts != nil || bytes.HasPrefix(m.Type, []byte(`"function_call`))
		})
}

func isList(text []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(text), []byte("[")) }

// readRequest reads one request, or its messages alone, as people paste them beside an error.
func (r *Recording) readRequest(text []byte, options Options) error {
	api, fits := options.API, []wire.API(nil)
	if api == nil {
		fits = bestFits(text)
		api = fits[0]
	}
	r.Kind, r.Unchecked = "request of the "+api.Info().Title+" API", uncheckedInRequest
	e := Exchange{API: api, Request: string(text), Status: options.Status, Lone: true}
	own, messages := messagesOf(api, text)
	if messages != nil && own.IsEmpty() {
		plain, _ := wire.PlainEnvelope(api)
		request := plain.With(messages...)
		r.Kind, e.Request = "list of messages of the "+api.Info().Title+" API", string(request.Body)
		if len(api.Info().StateRoutes) > 0 && len(request.Items) > 0 && request.Items[0].Kind == wire.Result {
			e.Seen.Gaps = []account.Gap{{Explains: record.Codes(), Why: "starts with a result, and only its " +
				"other fields would show whether the provider had the history before that"}}
		}
	}
	err := wire.Parse(api, []byte(e.Request)).Err
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("it is no request of the %s API: %s", api.Info().Title, rawjson.Mismatch(wrong))
	} else if err != nil && len(messages) == 0 {
		return fmt.Errorf("it is no request of the %s API: %w", api.Info().Title, err)
	}
	if len(fits) > 1 {
		r.notef("it fits several APIs, and is held to the rules of %s; choose another with --api", api.Info().Name)
	}
	r.Exchanges = []Exchange{e}
	return nil
}

// messagesOf takes apart a request, or its list of messages.
func messagesOf(api wire.API, text []byte) (own wire.Envelope, messages []json.RawMessage) {
	if isList(text) {
		_ = json.Unmarshal(text, &messages) // it has been parsed before
		return own, messages
	}
	return wire.Open(api, text)
}

// bestFits returns the APIs that make the most of a request. Each message counts apart,
// since one in another API's spelling may be the very fault.
func bestFits(text []byte) (best []wire.API) {
	most := -1
	for _, api := range apis.All {
		plain, greeting := wire.PlainEnvelope(api)
		own, messages := messagesOf(api, text)
		fit := 0
		if messages == nil {
			fit = sense(wire.Parse(api, text)) - 1
		} else if !own.IsEmpty() {
			request := own.With(greeting...)
			fit = sense(request) + len(slices.DeleteFunc(wire.ToolNames(request.Tools), func(name string) bool {
				return name == ""
			}))
		}
		for _, message := range messages {
			fit += sense(plain.With(message))
		}
		if fit > most {
			best, most = nil, fit
		}
		if fit == most {
			best = append(best, api)
		}
	}
	return best
}

// sense counts the items of a request that mean something. Only calls and results tell most APIs apart.
func sense(request *wire.Request) (count int) {
	const weight = 1000
	for _, item := range request.Items {
		if item.Kind == wire.Call || item.Kind == wire.Result {
			count += weight
		} else if item.Text != "" {
			count++
		}
	}
	return count
}

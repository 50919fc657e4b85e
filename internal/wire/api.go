package wire

import (
	"encoding/json"
	"net/http"
	"regexp"
	"time"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

// An API is one way to spell a conversation. wiretest.TestAPI checks an implementation.
type API interface {
	Info() Info
	Parts() Parts
	RequestCodec
	ReplyCodec
	ClientCodec
	SideCodec
	Authoriser
}

// A RequestCodec knows what an API's clients send.
type RequestCodec interface {
	// Parse reads a request, and looks up in the store what it refers to. The route is as in [Request].
	// Callers use [Parse] or [Store.Parse], which add the model and the mode that a route names.
	Parse(route string, body []byte, store *Store) (Request, error)
	// Keeps returns, by id, what a provider keeps of a request and its reply. Callers use [Store.Keep].
	Keeps(request *Request, reply []byte) map[string][]json.RawMessage
	// Adapt spells the shared settings in this API's own fields.
	// It takes out what the API has no field for, and says so in a line for each.
	Adapt(spec.Settings) (adapted spec.Settings, unsent []string)
	// Facets takes a request apart into what must be equal between paths, each in one spelling.
	Facets(*Request) map[string]string
	// Settings names the fields of a request that a user can drop or change.
	Settings(*Request) []string
}

// A ReplyCodec knows what an API's providers send. It reads binary frames as the text that its [Framing] makes of them.
type ReplyCodec interface {
	// Spell makes the stub's reply to a request.
	Spell(*Request, Cue) Reply
	// Error is the body of an error. The status decides its type in some APIs.
	Error(status int, message string) []byte
	// Read says what a reply means, in whatever dialect it came. Callers use [ReadReply].
	Read(status int, body []byte) record.Said
	// Shows names the dialects and faults that can be seen in a reply, which came after the earlier ones.
	Shows(reply Exchange, earlier []Exchange) []string
	// Classify says what a JSON body, or the data of one event, is in this API.
	Classify(data []byte) Class
}

// A ClientCodec lets relay be an API's client.
type ClientCodec interface {
	// Ask spells a request, and says where it is posted under the base URL.
	// It leaves out what the API has no place for.
	Ask(Question) (route string, body []byte)
	// Controls reads those of a request that [RequestCodec.Parse] has accepted.
	Controls(*Request) Controls
}

// A SideCodec knows the calls that ask the model nothing. An API without such a call returns nil.
type SideCodec interface {
	// Models is the body of the reply to GET [ModelsRoute], from a provider with one model.
	Models(name string) []byte
	// ReadModels returns the names in such a reply. It returns nil for any other body, and never for an empty list.
	ReadModels(body []byte) []string
	// Count is the body of the reply to POST [Info.CountRoute].
	Count(inputTokens int) []byte
}

// An Authoriser knows where an API's requests carry a key.
type Authoriser interface {
	// Authorize puts a key into a request's headers.
	Authorize(header http.Header, key string)
	// Key returns the key in a request's headers, if any. It fails on a kind of authorization that it does not know.
	Key(header http.Header) (string, error)
}

// A Signer authorises requests with the user's cloud credentials, in place of a key.
type Signer interface {
	// API names the one whose requests it signs.
	API() string
	// SignsFor reports whether a host is the provider's own. No other gets a signature unasked.
	SignsFor(host string) bool
	// Sign signs a request that is otherwise ready, and returns the secrets that it has used.
	// Its error says how to give credentials.
	Sign(request *http.Request, body []byte) (secrets []string, err error)
}

// Info holds the plain facts about an API.
type Info struct {
	// Name is what users call it, and Title its name in a sentence.
	Name, Title string
	// Provider is its own provider, as evidence names it. Model is one of its models that takes the default settings.
	// Frameworks choose code by a model's name, so the stub is asked for a real one.
	Provider, Model string
	// Demands are those that its own provider makes of every history.
	Demands []string

	// Route is where requests are posted, under the base URL. In it, {model} stands for the model's name.
	// StreamRoute, if set, is the same for a stream, and may have a query.
	Route, StreamRoute string
	// RoutePattern, if set, matches the end of each escaped path that stands for one of the two. Its group "model"
	// holds the model, and its group "stream" is empty unless a stream is asked for.
	RoutePattern *regexp.Regexp
	// VersionPath, if set, stands before the routes at a provider whose base URL is given as an origin alone.
	VersionPath string
	// ModelsQuery, if set, asks for the whole list of models, and not its first page.
	ModelsQuery string
	// CountRoute, if set, ends the path to which a request is posted to have its tokens counted.
	CountRoute string
	// StateRoutes are where its clients make or fetch what a provider keeps.
	StateRoutes []StateRoute

	// VersionHeader, if set, is a header that all its clients send, and Version the usual value.
	VersionHeader, Version string
	// KeyHeader, if set, carries its key in place of Authorization. KeyQuery may do so in the URL.
	KeyHeader, KeyQuery string
	// ErrorHeader, if set, names the type of each error. ErrorType gives the usual one for a status.
	ErrorHeader string
	ErrorType   func(status int) string
	// WaitIn, if set, returns the wait that an error's body asks for, in an API that has no header for that.
	WaitIn func(body []byte) time.Duration
	// Frames, if set, is how its streams are framed. Without it, they are server-sent events.
	Frames Framing
	// Closing is the data of a stream's last event, if that is not JSON.
	Closing string

	// HistoryField is the field of a request that holds its list of messages.
	HistoryField string
	// TokenField, if set, is the one field that takes the limit of a reply's tokens, whichever the settings name.
	TokenField string
	// ParsedArguments is the mode in which a reply holds arguments as an object, so that they cannot be malformed.
	// It is nil if they are always text.
	ParsedArguments *Mode
	// PairsInOrder is true if a result may lack its call's id: see [PairInOrder].
	PairsInOrder bool
	// Interrupters are the kinds of item that its provider refuses between a call and its result.
	Interrupters []Kind
	// SealFields are the fields that hold a signature or encrypted reasoning.
	SealFields []string
	// NoReasoning is true if only its imitators have a place for reasoning, each their own.
	NoReasoning bool
	// Misleading names the dialects from which a client that follows the API's reference puts together another reply.
	Misleading  []string
	Environment Environment
}

// An Environment names the variables by which an API's clients find their provider.
type Environment struct {
	// BaseURL variables take the base URL, and Origin variables the same without its version.
	BaseURL, Origin []string
	// Keys take a key, or a part of the credentials.
	Keys []string
	// Defaults holds pairs NAME=VALUE without which a client would not start.
	Defaults []string
	// Guards holds pairs that keep a client from looking for real credentials. In a value, {host} stands for the
	// stub's host and port, and {none} for an empty file.
	Guards []string
}

// A StateRoute is a call that asks the model nothing, and that the stub answers from its [Store].
type StateRoute struct {
	Method string
	// Path matches the end of a URL's path.
	Path *regexp.Regexp
	// Serve returns the status and the JSON of the reply.
	Serve func(path string, body []byte, store *Store) (status int, reply []byte)
}

// ModelsRoute lists a provider's models, under the base URL.
const ModelsRoute = "/models"

// A Class is what [API.Classify] takes some data for.
type Class int

// The classes.
const (
	NotThisAPI Class = iota
	RequestBody
	ReplyBody
	ReplyEvent // one event of a streamed reply
	ErrorBody
	StreamEnd // the event that closes a stream
)

// A Cue is what the script asks of one reply.
type Cue struct {
	// Said is what the model means. Faults may keep some of it from being sent.
	Said record.Said
	// Number is the reply's place in the script, from 1.
	Number int
	// Model is the name that the reply gives.
	Model string
	// Dialects and Faults apply in this order. Those that do not exist in the request's mode do nothing.
	Dialects, Faults, Demands []string
	Delivery                  Delivery
	// Marker stands in every error, so that it can be followed to the agent's report.
	Marker string
	// Wait, unless 0, is the wait that an error asks for, in whole seconds.
	// Otherwise Retries lets a client try again almost at once, after an error that may pass.
	Wait    time.Duration
	Retries bool
	// KeepValues has a fault cut no value of a call, for tools that really act:
	// a repair then gives the call as it was meant.
	KeepValues bool
}

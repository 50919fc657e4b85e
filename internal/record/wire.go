package record

import "github.com/relay/relay/spec"

// An Exchange is one request and its reply, as they passed the tap.
type Exchange struct {
	API string `json:"api"`
	// Route is where the request was posted, in an API that names the model and the mode there.
	Route       string `json:"route,omitempty"`
	Request     string `json:"request"`
	Status      int    `json:"status"`
	ContentType string `json:"content_type,omitempty"`
	// Reply is the body. Binary frames stand in it as text, from which their bytes can be made again.
	Reply string `json:"reply"`
	Said  Said   `json:"said"`
	// Agent names the second agent that sent it, if one did.
	Agent string `json:"agent,omitempty"`
	// Side says on which side of a gateway it passed, if one was graded.
	Side Side `json:"side,omitempty"`
	Span
	// FirstByteMS is when the reply's body began.
	FirstByteMS float64 `json:"first_byte_ms"`
	// RetryAfterMS is the wait that the reply's Retry-After header or its body asks for,
	// or a shorter one in Retry-After-Ms.
	RetryAfterMS int `json:"retry_after_ms,omitempty"`
}

// A Side is one of the two that a gateway stands between.
type Side string

// The sides.
const (
	ClientSide   Side = "client"
	ProviderSide Side = "provider"
)

// Other returns the side across the gateway.
func (s Side) Other() Side {
	if s == ClientSide {
		return ProviderSide
	}
	return ClientSide
}

// Said is what a reply means, however it was spelled.
type Said struct {
	Text      string `json:"text,omitempty"`
	Reasoning string `json:"reasoning,omitempty"`
	// Calls holds each call as far as it arrived, so its arguments may not parse.
	Calls   []spec.Call `json:"calls,omitempty"`
	Finish  string      `json:"finish,omitempty"`
	Usage   *spec.Usage `json:"usage,omitempty"`
	Failure *Failure    `json:"failure,omitempty"`
	// Ambiguous, if set, says why the bytes allow a second reading.
	Ambiguous string `json:"ambiguous,omitempty"`
}

// A Failure is a reply that a loop must not take for an answer.
type Failure struct {
	Kind    FailureKind `json:"kind"`
	Message string      `json:"message"`
	// Signs are texts of which an honest error holds at least one. With none, any error will do.
	Signs []string `json:"signs,omitempty"`
	// Code is the finding that a Rejected request earns.
	Code Code `json:"code,omitempty"`
	// Broken says that the connection broke, which the bytes of a Cut reply do not show.
	Broken bool `json:"broken,omitempty"`
}

// A FailureKind says how a reply failed.
type FailureKind string

// The kinds of failure.
const (
	Errored     FailureKind = "error"       // the provider said so, by status or in the body
	Cut         FailureKind = "cut"         // the reply ended early
	Unreadable  FailureKind = "unreadable"  // relay cannot tell what it means, though a path may
	Stalled     FailureKind = "stall"       // the reply never ended
	Rejected    FailureKind = "rejected"    // the request broke a demand that the loop could have met
	Unreachable FailureKind = "unreachable" // no provider answered
	OverLimit   FailureKind = "over-limit"  // relay refused it
	OwnBug      FailureKind = "relay-bug"   // relay's own code failed
)

package wire

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/record"
)

// Cut is the failure of a reply that ended early.
func Cut(message string) *record.Failure {
	return &record.Failure{Kind: record.Cut, Message: message}
}

// Unreadable is the failure of a reply that relay cannot decode.
func Unreadable(message string) *record.Failure {
	return &record.Failure{Kind: record.Unreadable, Message: message}
}

// StatusFailure is the failure of a reply whose status is not 2xx.
func StatusFailure(status int, body []byte) *record.Failure {
	failure := BodyFailure(body)
	if failure.Signs == nil {
		failure.Signs = []string{strconv.Itoa(status)}
	}
	failure.Message = fmt.Sprintf("HTTP %d: %s", status, failure.Message)
	return failure
}

// plainWords survive any quoting, so an error that kept the message holds them.
var plainWords = regexp.MustCompile(`[A-Za-z0-9][A-Za-z0-9 _,.-]{3,39}`)

// BodyFailure is the failure that an error's body or event states.
func BodyFailure(body []byte) *record.Failure {
	message := ErrorMessage(body)
	failure := &record.Failure{Kind: record.Errored, Message: Excerpt(cmp.Or(message, string(body)))}
	for _, words := range plainWords.FindAllString(message, 3) {
		failure.Signs = append(failure.Signs, strings.TrimSpace(words))
	}
	return failure
}

// ErrorMessage finds the provider's words in any of the envelopes in use, or returns "".
func ErrorMessage(body []byte) string {
	var value any
	if json.Unmarshal(body, &value) != nil {
		return ""
	}
	if _, bare := value.(string); bare {
		return ""
	}
	return innermostMessage(value)
}

func innermostMessage(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case []any:
		if len(value) > 0 {
			return innermostMessage(value[0])
		}
	case map[string]any:
		for _, key := range []string{"error", "message", "detail", "msg"} {
			if message := innermostMessage(value[key]); message != "" {
				return message
			}
		}
	}
	return ""
}

// Excerpt is as much of a body as a failure's message holds.
func Excerpt(body string) string { return safe.Clip(strings.TrimSpace(body), 400) }

// IsRefusal reports whether a status says that the provider would not take the request as it was written.
func IsRefusal(status int) bool {
	return status == http.StatusBadRequest || status == http.StatusUnprocessableEntity
}

// brokenConnection is the failure of a reply that a [Reset] ended.
func brokenConnection() *record.Failure {
	return &record.Failure{Kind: record.Cut, Message: "the connection broke in the middle of the reply", Broken: true}
}

// ReadReply is [API.Read] for a reply that may have been broken off. A status of 0 means that none began.
// A reply that was whole before the break is no failure.
func ReadReply(api API, status int, body []byte, end Break) (said record.Said) {
	if status != 0 {
		said = api.Read(status, api.Info().Text(body))
	}
	switch {
	case status != 0 && (said.Failure == nil || said.Failure.Kind != record.Cut):
	case end == Reset:
		said.Failure = brokenConnection()
	case status == 0:
		said.Failure = &record.Failure{Kind: record.Stalled, Message: "no reply came"}
	case end == Stall:
		said.Failure = &record.Failure{Kind: record.Stalled, Message: "the reply never ended"}
	}
	return said
}

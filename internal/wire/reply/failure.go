package reply

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/relay/relay/internal/record"
)

func cut(message string) *record.Failure {
	return &record.Failure{Kind: record.Cut, Message: message}
}

func statusFailure(status int, body []byte) *record.Failure {
	failure := bodyFailure(body)
	if failure.Signs == nil {
		failure.Signs = []string{strconv.Itoa(status)}
	}
	failure.Message = fmt.Sprintf("HTTP %d: %s", status, failure.Message)
	return failure
}

// plainWords survive any quoting, so an error that kept the message holds them.
var plainWords = regexp.MustCompile(`[A-Za-z0-9][A-Za-z0-9 _,.-]{3,39}`)

func bodyFailure(body []byte) *record.Failure {
	message := errorMessage(body)
	failure := &record.Failure{Kind: record.Errored, Message: excerpt(cmp.Or(message, string(body)))}
	for _, words := range plainWords.FindAllString(message, 3) {
		failure.Signs = append(failure.Signs, strings.TrimSpace(words))
	}
	return failure
}

// errorMessage finds the provider's words in any of the envelopes in use.
func errorMessage(body []byte) string {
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

func excerpt(text string) string {
	const most = 400
	if text = strings.TrimSpace(text); len(text) > most {
		return strings.ToValidUTF8(text[:most], "") + "…"
	}
	return text
}

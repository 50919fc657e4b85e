package gemini

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/relay/relay/internal/base/rawjson"
)

const contextWindow = 1048576

var statuses = map[int]string{
	http.StatusBadRequest: "INVALID_ARGUMENT", http.StatusUnauthorized: "UNAUTHENTICATED",
	http.StatusForbidden: "PERMISSION_DENIED", http.StatusNotFound: "NOT_FOUND",
	http.StatusRequestEntityTooLarge: "INVALID_ARGUMENT", http.StatusTooManyRequests: "RESOURCE_EXHAUSTED",
	http.StatusBadGateway: "UNAVAILABLE", http.StatusServiceUnavailable: "UNAVAILABLE",
	http.StatusGatewayTimeout: "DEADLINE_EXCEEDED",
}

// Error implements [wire.API].
func (API) Error(status int, message string) []byte {
	return []byte(errorBody(status, quote(message)))
}

func quote(text string) string { return string(rawjson.Encoder{}.String(nil, text)) }

// errorBody spells an error, indented as Google does. The message is in quotes already.
func errorBody(status int, message string, details ...string) string {
	body := fmt.Sprintf("{\n  \"error\": {\n    \"code\": %d,\n    \"message\": %s,\n    \"status\": %q",
		status, message, cmp.Or(statuses[status], "INTERNAL"))
	if len(details) > 0 {
		body += ",\n    \"details\": [\n      " + strings.Join(details, ",\n      ") + "\n    ]"
	}
	return body + "\n  }\n}\n"
}

// detail spells one of an error's details, from its type and its other fields.
func detail(kind, rest string) string {
	return `{"@type": "type.googleapis.com/google.rpc.` + kind + `", ` + rest + `}`
}

func retryInfo(wait time.Duration) string {
	return detail("RetryInfo", fmt.Sprintf(`"retryDelay": "%gs"`, wait.Seconds()))
}

var retryDelay = regexp.MustCompile(`"retryDelay"\s*:\s*"([\d.]+s)"`)

// waitIn returns the wait in an error's RetryInfo, or 0.
func waitIn(body []byte) time.Duration {
	found := retryDelay.FindSubmatch(body)
	if found == nil {
		return 0
	}
	wait, _ := time.ParseDuration(string(found[1])) // what does not parse asks for no wait
	return wait
}

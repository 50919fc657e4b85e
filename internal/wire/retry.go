package wire

import (
	"net/http"
	"strconv"
	"strings"
)

// The headers that name a wait. The second is no standard, but the providers' SDKs read it first.
const (
	retryAfter   = "Retry-After"
	retryAfterMS = "Retry-After-Ms"
)

// shortWaitMS keeps a scenario quick for a client that reads Retry-After-Ms.
const shortWaitMS = 20

// AskToWait makes an error say in the standard header how long to wait.
func (r Reply) AskToWait(seconds int) { r.Header.Set(retryAfter, strconv.Itoa(seconds)) }

// AllowQuickRetry lets a client try again almost at once, if the reply is an error that may pass.
func (r Reply) AllowQuickRetry() {
	if r.Status >= http.StatusBadRequest && !Fatal(r.Status, string(r.Body)) {
		r.Header.Set(retryAfterMS, strconv.Itoa(shortWaitMS))
	}
}

// RetryAfterMS returns the least that a client must wait, or 0. Without the standard header it owes no wait.
func RetryAfterMS(header http.Header) int {
	seconds, _ := strconv.Atoi(strings.TrimSpace(header.Get(retryAfter))) // a date is not read
	if ms, err := strconv.Atoi(header.Get(retryAfterMS)); err == nil {
		return max(0, min(ms, seconds*1000))
	}
	return max(0, seconds*1000)
}

// Fatal reports whether a reply is an error that the same request will always get.
func Fatal(status int, body string) bool {
	switch status {
	case http.StatusRequestTimeout, http.StatusConflict:
		return false
	case http.StatusTooManyRequests:
		// The code, since a limit that passes may speak of a quota too.
		return strings.Contains(body, "insufficient_quota")
	}
	return status/100 == 4
}

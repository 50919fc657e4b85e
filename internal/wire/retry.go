package wire

import (
	"net/http"
	"regexp"
	"strconv"
	"strings"
)

// The headers that name a wait. The second is no standard, but the providers' SDKs read it first.
const (
	retryAfter   = "Retry-After"
	retryAfterMS = "Retry-After-Ms"
)

// ShouldRetryHeader says "true" or "false". It is no standard either, and the SDKs obey it before the status.
const ShouldRetryHeader = "X-Should-Retry"

// spentQuota matches codes and fixed words, since a limit that passes may speak of a quota too.
var spentQuota = regexp.MustCompile(`insufficient_quota|enforced_spend_limit_reached|PerDay|tokens per day`)

// shortWaitMS keeps a scenario quick for a client that reads Retry-After-Ms.
const shortWaitMS = 20

// adviseOnRetry adds the headers that say how long to wait. An API that says so in the body has none.
func (d *Draft) adviseOnRetry(reply Reply) {
	switch {
	case d.info.WaitIn != nil:
	case d.Wait > 0:
		reply.Header.Set(retryAfter, strconv.Itoa(int(d.Wait.Seconds())))
	case d.Retries && reply.Status >= http.StatusBadRequest &&
		!fatalDespite(ShouldRetry(reply.Header), reply.Status, string(reply.Body)):
		reply.Header.Set(retryAfterMS, strconv.Itoa(shortWaitMS))
	}
}

// WaitMS is [RetryAfterMS], or the wait that the body of an error asks for in an API that has one there.
func (i Info) WaitMS(header http.Header, status int, body []byte) int {
	if i.WaitIn == nil || status < http.StatusBadRequest {
		return RetryAfterMS(header)
	}
	return max(RetryAfterMS(header), int(i.WaitIn(body).Milliseconds()))
}

// RetryAfterMS returns the least that a client must wait, or 0. Without the standard header it owes no wait.
func RetryAfterMS(header http.Header) int {
	seconds, _ := strconv.Atoi(strings.TrimSpace(header.Get(retryAfter))) // a date is not read
	if ms, err := strconv.Atoi(header.Get(retryAfterMS)); err == nil {
		return max(0, min(ms, seconds*1000))
	}
	return max(0, seconds*1000)
}

// ShouldRetry returns what a reply's headers say of trying again, or nil if they do not say.
func ShouldRetry(header http.Header) *bool {
	if value := header.Get(ShouldRetryHeader); value == "true" || value == "false" {
		return new(value == "true")
	}
	return nil
}

// IsFatal is [Fatal], except that a provider which asks for a retry is believed. One that advises against it
// changes nothing: no standard binds a client to that header.
func (e Exchange) IsFatal() bool { return fatalDespite(e.ShouldRetry, e.Status, e.Reply) }

func fatalDespite(shouldRetry *bool, status int, body string) bool {
	return (shouldRetry == nil || !*shouldRetry) && Fatal(status, body)
}

// Fatal reports whether a status and body are an error that the same request will always get.
func Fatal(status int, body string) bool {
	switch status {
	case http.StatusRequestTimeout, http.StatusConflict:
		return false
	case http.StatusTooManyRequests:
		return spentQuota.MatchString(body)
	}
	return status/100 == 4
}

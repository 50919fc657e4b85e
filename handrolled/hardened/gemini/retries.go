package gemini

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/relay/relay/spec"
)

const (
	maxRetries   = 3
	firstBackoff = 250 * time.Millisecond
	// A provider that asks for a longer wait gets its error reported instead.
	maxWait = time.Minute
)

// A refusal is a reply whose status is an error.
type refusal struct {
	response *http.Response
	body     []byte
}

func (r *refusal) Error() string { return fmt.Sprintf("%s: %s", r.response.Status, r.body) }

// completeOrRetry repeats only the request, so no tool runs twice, and a failed attempt leaves nothing behind.
func completeOrRetry(ctx context.Context, job spec.Job, body map[string]any) (*reply, error) {
	for retries := 0; ; retries++ {
		whole, err := complete(ctx, job, body)
		if err == nil || ctx.Err() != nil || !job.Retries || retries == maxRetries {
			return whole, err
		}
		wait, mayPass := waitAfter(err, firstBackoff<<retries+rand.N(firstBackoff/4))
		if !mayPass || wait > maxWait {
			return nil, err
		}
		job.Discard() // The next attempt streams its text from the start.
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return nil, errors.Join(err, ctx.Err())
		}
	}
}

// waitAfter returns the wait that an error asks for, or else backoff, and whether another attempt can succeed.
func waitAfter(err error, backoff time.Duration) (wait time.Duration, mayPass bool) {
	refused, ok := errors.AsType[*refusal](err)
	if !ok {
		return backoff, true // The connection or the reply broke.
	}
	status, wait := refused.response.StatusCode, backoff
	mayPass = status == 408 || status == 429 || status >= 500
	if seconds, err := strconv.Atoi(refused.response.Header.Get("Retry-After")); err == nil { // Only gateways send it.
		wait = time.Duration(seconds) * time.Second
	}
	var body struct {
		Error struct {
			Details []struct {
				RetryDelay string
				Violations []struct{ QuotaID string }
			}
		}
	}
	_ = json.Unmarshal(bytes.Trim(refused.body, "[] \r\n"), &body) // A stream's error may stand in an array.
	for _, detail := range body.Error.Details {
		if delay, err := time.ParseDuration(detail.RetryDelay); err == nil {
			wait = delay
		}
		for _, violation := range detail.Violations {
			// A day's quota has the same message as a minute's, and names a short delay too.
			mayPass = mayPass && !strings.Contains(violation.QuotaID, "PerDay")
		}
	}
	return wait, mayPass
}

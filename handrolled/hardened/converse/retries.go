package converse

import (
	"bytes"
	"context"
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

func (r *refusal) Error() string {
	name, _, _ := strings.Cut(r.response.Header.Get("X-Amzn-Errortype"), ":")
	return fmt.Sprintf("%s: %s %s", r.response.Status, name, r.body)
}

// completeOrRetry repeats only the request, so no tool runs twice, and a failed attempt leaves nothing behind.
func completeOrRetry(ctx context.Context, job spec.Job, body object) (*reply, error) {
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
	if thrown, ok := errors.AsType[*exception](err); ok {
		return backoff, thrown.name != "validationException"
	}
	refused, ok := errors.AsType[*refusal](err)
	if !ok {
		return backoff, true // The connection or the reply broke.
	}
	status, header := refused.response.StatusCode, refused.response.Header
	mayPass = status == 408 || status >= 500 || status == 429 && !bytes.Contains(refused.body, []byte("tokens per day"))
	if ms, err := strconv.Atoi(header.Get("X-Amz-Retry-After")); err == nil {
		return time.Duration(ms) * time.Millisecond, mayPass
	} else if seconds, err := strconv.Atoi(header.Get("Retry-After")); err == nil {
		return time.Duration(seconds) * time.Second, mayPass
	}
	return backoff, mayPass
}

package tools

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"syscall"
)

const maxHeaderBytes = 64 << 10

var errFetchTimeout = fmt.Errorf("no complete reply came within %s", FetchTimeout)

func fetch(ctx context.Context, address string, allowed allowList) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, FetchTimeout, errFetchTimeout)
	defer cancel()
	text, err := get(ctx, strings.TrimSpace(address), allowed)
	if err == nil {
		return text, nil
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err // The wrapper would only repeat the URL.
	}
	return "", fmt.Errorf("cannot fetch %.200q: %w", address, err)
}

func get(ctx context.Context, address string, allowed allowList) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil || !isWebURL(request.URL) {
		return "", errors.New("the url must be a full URL that starts with http:// or https://")
	}
	request.Header.Set("User-Agent", "relay-live-fetch")
	transport := guardedTransport(allowed)
	defer transport.CloseIdleConnections() // It also ends a dial that outlives its request.
	client := http.Client{Transport: transport, CheckRedirect: checkRedirect}
	response, err := client.Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()

	if code := response.StatusCode; code/100 != 2 {
		return "", fmt.Errorf("the server answered %d %s", code, http.StatusText(code))
	}
	// The transport removes this header when it decodes gzip.
	if coding := response.Header.Get("Content-Encoding"); coding != "" && !strings.EqualFold(coding, "identity") {
		return "", fmt.Errorf("the page has the unsupported encoding %.40q", coding)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, MaxBodyBytes+1))
	if err != nil {
		return "", fmt.Errorf("the page broke off: %w", err)
	}
	if len(body) > MaxBodyBytes {
		return "", fmt.Errorf("the page is larger than the limit of %d MiB", MaxBodyBytes>>20)
	}
	return pageText(response.Header.Get("Content-Type"), body)
}

func isWebURL(u *url.URL) bool {
	return (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != ""
}

func checkRedirect(next *http.Request, via []*http.Request) error {
	if len(via) > MaxRedirects {
		return fmt.Errorf("it redirects more than %d times", MaxRedirects)
	}
	if !isWebURL(next.URL) {
		return errors.New("it redirects to a URL that is not http or https")
	}
	return nil
}

// guardedTransport checks each address just before it connects, so neither a
// redirect nor a changed DNS answer gets past. A proxy would hide the address,
// so it uses none.
func guardedTransport(allowed allowList) *http.Transport {
	return &http.Transport{
		DisableKeepAlives:      true,
		MaxResponseHeaderBytes: maxHeaderBytes,
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			host, _, err := net.SplitHostPort(address)
			if err != nil {
				return nil, err
			}
			dialer := net.Dialer{Control: func(_, resolved string, _ syscall.RawConn) error {
				target, err := netip.ParseAddrPort(resolved)
				if err != nil {
					return err
				}
				return allowed.check(host, target)
			}}
			conn, err := dialer.DialContext(ctx, network, address)
			if wrapper, ok := errors.AsType[*net.OpError](err); ok {
				return nil, wrapper.Err // "dial tcp" tells a model nothing.
			}
			return conn, err
		},
	}
}

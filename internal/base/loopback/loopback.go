// Package loopback serves HTTP to this machine alone.
package loopback

import (
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// NewServer returns a server that logs nothing, since relay breaks connections on purpose.
// It also speaks HTTP/2 without TLS, which is all that AWS's JavaScript SDK speaks.
func NewServer(handler http.Handler) *http.Server {
	var protocols http.Protocols
	protocols.SetHTTP1(true)
	protocols.SetHTTP2(true)
	protocols.SetUnencryptedHTTP2(true)
	return &http.Server{
		Handler: handler, Protocols: &protocols, ReadHeaderTimeout: time.Minute, ErrorLog: log.New(io.Discard, "", 0),
	}
}

// Serve serves handler on a free port, and returns its origin.
func Serve(handler http.Handler) (server *http.Server, origin string, err error) {
	return ServeAt("127.0.0.1:0", handler)
}

// ServeAt is Serve at a given address, which must have passed IsHost.
func ServeAt(address string, handler http.Handler) (server *http.Server, origin string, err error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, "", err
	}
	server = NewServer(handler)
	go func() { _ = server.Serve(listener) }()
	return server, "http://" + listener.Addr().String(), nil
}

// IsHost reports whether a Host header names this machine. Any other name may have been rebound to it by a web site.
func IsHost(header string) bool {
	host := (&url.URL{Host: header}).Hostname()
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

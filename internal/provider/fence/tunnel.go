package fence

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"net/url"
	"sync"

	"github.com/relay/relay/internal/base/loopback"
)

// tlsHandshake is the first byte that a TLS client sends.
const tlsHandshake = 0x16

// tunnel answers CONNECT, and serves the requests inside.
// No bytes pass unread, since only a request shows whether it is for a model.
func (p *Proxy) tunnel(w http.ResponseWriter, r *http.Request) {
	target := &url.URL{Scheme: "http", Host: r.Host}
	raw, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		http.Error(w, "relay opens tunnels over HTTP/1.1 only", http.StatusHTTPVersionNotSupported)
		return
	}
	forget := context.AfterFunc(p.closed, func() { _ = raw.Close() })
	var connection net.Conn = &peeked{Conn: raw, reader: buffered.Reader, closing: forget}

	// Until a request comes, it counts as refused.
	cause := NotAllowed
	if isLocal(target) || p.fence.allowed.has(target) {
		cause = Unread
	}
	unused := p.refuse(target, "", cause)
	used := sync.OnceFunc(func() { p.withdraw(unused) })

	_, _ = io.WriteString(raw, "HTTP/1.1 200 Connection established\r\n\r\n") // if that fails, so does the read
	first, err := buffered.Peek(1)
	if err != nil {
		_ = connection.Close()
		return
	}
	if first[0] == tlsHandshake {
		target.Scheme = "https"
		connection = tls.Server(connection, &tls.Config{
			// The scenarios are written for HTTP/1.1, so HTTP/2 is only for a client that has nothing else, as gRPC.
			NextProtos: []string{"http/1.1", "h2"},
			GetCertificate: func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
				return p.fence.authority.certify(cmp.Or(hello.ServerName, hostOf(target)))
			},
		})
	}
	server := loopback.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		used()
		p.route(w, r, target)
	}))
	// It returns at once, and the connection is served on.
	_ = server.Serve(&once{connection: connection, address: raw.LocalAddr()})
}

// A peeked connection is read through the buffer that holds its first bytes.
type peeked struct {
	net.Conn
	reader  *bufio.Reader
	closing func() bool
}

func (c *peeked) Read(data []byte) (int, error) {
	if c.reader.Buffered() > 0 {
		return c.reader.Read(data)
	}
	return c.Conn.Read(data)
}

func (c *peeked) Close() error {
	c.closing()
	return c.Conn.Close()
}

// once is a listener with one connection.
type once struct {
	connection net.Conn
	address    net.Addr
}

func (l *once) Accept() (net.Conn, error) {
	connection := l.connection
	if l.connection = nil; connection == nil {
		return nil, net.ErrClosed
	}
	return connection, nil
}

func (l *once) Close() error   { return nil }
func (l *once) Addr() net.Addr { return l.address }

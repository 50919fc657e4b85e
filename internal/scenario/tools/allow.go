package tools

import (
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
)

// An allowList holds the private hosts that may be fetched.
type allowList map[endpoint]bool

// An endpoint with no port stands for every port of its host.
type endpoint struct{ host, port string }

// parseAllowList drops an entry that it cannot read, which then allows nothing.
func parseAllowList(entries []string) allowList {
	list := allowList{}
	for _, entry := range entries {
		entry = strings.TrimSpace(entry)
		if _, err := netip.ParseAddr(entry); err == nil {
			list[endpoint{host: canonicalHost(entry)}] = true
			continue
		}
		if !strings.Contains(entry, "://") {
			entry = "//" + entry
		}
		if u, err := url.Parse(entry); err == nil && u.Hostname() != "" {
			list[endpoint{canonicalHost(u.Hostname()), u.Port()}] = true
		}
	}
	return list
}

func canonicalHost(host string) string {
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.Unmap().String()
	}
	return strings.TrimSuffix(strings.ToLower(host), ".")
}

// check decides on a connection to target, which is what host resolved to.
func (l allowList) check(host string, target netip.AddrPort) error {
	port := strconv.Itoa(int(target.Port()))
	if isPublic(target.Addr()) || l.has(host, port) || l.has(target.Addr().String(), port) {
		return nil
	}
	return fmt.Errorf("refused: %s is not a public address; the user can allow it with --allow-host %s",
		target.Addr(), net.JoinHostPort(host, port))
}

func (l allowList) has(host, port string) bool {
	host = canonicalHost(host)
	return l[endpoint{host: host}] || l[endpoint{host, port}]
}

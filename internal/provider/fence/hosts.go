package fence

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/loopback"
)

// Hosts are those outside the machine that a program may reach.
type Hosts []allowance

type allowance struct {
	// host may be "*", or start with "*.". An empty port is any.
	host, port string
}

var hostPattern = regexp.MustCompile(`^(\*|(\*\.)?[a-z0-9_-]+(\.[a-z0-9_-]+)*)$`)

// ParseHosts reads HOST, HOST:PORT, *.DOMAIN and *. A pasted URL stands for its host.
func ParseHosts(typed []string) (hosts Hosts, err error) {
	for _, text := range typed {
		address := strings.TrimSpace(text)
		if net.ParseIP(address) != nil && strings.Contains(address, ":") {
			address = "[" + address + "]"
		}
		if !strings.Contains(address, "://") {
			address = "//" + address
		}
		parsed, err := url.Parse(address)
		if err != nil || !hostPattern.MatchString(hostOf(parsed)) && net.ParseIP(hostOf(parsed)) == nil {
			return nil, fmt.Errorf(
				"--allow-host takes a host such as api.example.com, HOST:PORT, '*.example.com' or '*', not %q", text)
		} else if strings.Trim(parsed.Path, "/") != "" && parsed.Scheme == "" {
			return nil, fmt.Errorf("--allow-host allows a whole host, not a path or a range: give %s in place of %q",
				parsed.Host, text)
		}
		hosts = append(hosts, allowance{hostOf(parsed), parsed.Port()})
	}
	return hosts, nil
}

func (h Hosts) has(target *url.URL) bool {
	host, port := hostOf(target), cmp.Or(target.Port(), usualPorts[target.Scheme])
	return slices.ContainsFunc(h, func(a allowance) bool {
		domain, wild := strings.CutPrefix(a.host, "*")
		return (a.port == "" || a.port == port) && (a.host == host || wild && strings.HasSuffix(host, domain))
	})
}

var usualPorts = map[string]string{"http": "80", "https": "443"}

func hostOf(target *url.URL) string {
	return strings.TrimSuffix(strings.ToLower(target.Hostname()), ".")
}

// isLocal reports whether a target is on this machine. No name is looked up, since that alone would leave it.
func isLocal(target *url.URL) bool {
	return loopback.IsHost(target.Host) || net.ParseIP(target.Hostname()).IsUnspecified()
}

package grade

import (
	"cmp"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/loopback"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/provider/fence"
)

// A confinement keeps the agent from real providers, for one run of grade. It must be closed.
type confinement struct {
	fence *fence.Fence
	// users holds the variables that the agent would have without relay:
	// those of its .env files, and then the inherited ones, which win.
	users []string
	// absent names those that it must lack.
	absent []string
	// trust holds the pairs that name the files of authorities, which stand in folder.
	trust  []string
	folder string
}

func (o Options) usersVariables() []string { return append(dotenvPairs(o.Command), os.Environ()...) }

// Secrets returns the credentials that the agent can see, and may print. The command may set some, as env does.
func (o Options) Secrets() secret.Set {
	return secret.InEnvironment(append(o.usersVariables(), slice.Keep(o.Command, setsVariable.MatchString)...))
}

// setsVariable matches a word that sets a variable, unless its value is one of relay's placeholders.
var setsVariable = regexp.MustCompile(`^[A-Z][A-Z\d_]*=[^{]`)

func confine(o Options) (c *confinement, err error) {
	c = &confinement{users: o.usersVariables(), absent: absent(dotenvPairs(o.Command))}
	allowed, err := fence.ParseHosts(o.AllowHosts)
	if err != nil {
		return nil, err
	}
	if c.fence, err = fence.New(allowed, c.getenv); err != nil {
		return nil, err
	}
	if c.folder, err = os.MkdirTemp("", "relay-trust-"); err == nil {
		c.trust, err = c.fence.Trust(c.folder)
	}
	if err != nil {
		c.close()
		return nil, fmt.Errorf("cannot write the certificate that the agent must trust; "+
			"set TMPDIR to a folder that can be written: %w", err)
	}
	return c, nil
}

func (c *confinement) getenv(name string) string { return valueIn(c.users, name) }

func (c *confinement) close() {
	c.fence.Close()
	_ = os.RemoveAll(c.folder)
}

// A station is one address that is both the stub and the proxy.
type station struct {
	origin string
	proxy  *fence.Proxy
	server *http.Server
}

func (c *confinement) serve(address string, stub http.Handler) (s *station, err error) {
	s = &station{proxy: c.fence.Proxy(stub)}
	s.server, s.origin, err = loopback.ServeAt(address, s.proxy)
	return s, err
}

func (s *station) baseURL() string { return s.origin + "/v1" }

func (s *station) close() {
	_ = s.server.Close()
	s.proxy.Close()
}

// agentsVariables returns the pairs that confine an agent to a station.
func (c *confinement) agentsVariables(s *station) []string {
	direct := append([]string{strings.TrimPrefix(s.origin, "http://")}, c.fence.OwnPorts()...)
	return slices.Concat(stubVariables(c.users, s.baseURL()), redirectProxies(c.users, s.origin),
		fence.Variables(s.origin, direct...), c.trust)
}

// askersVariables returns the pairs for a command that only asks a service.
// It may reach any host, but holds no provider's key.
func (c *confinement) askersVariables(s *station) []string {
	direct := strings.Trim(cmp.Or(c.getenv("no_proxy"), c.getenv("NO_PROXY"))+",127.0.0.1", ",")
	if strings.HasPrefix(direct, "*,") {
		direct = "*"
	}
	return append(stubVariables(c.users, s.baseURL()), "NO_PROXY="+direct, "no_proxy="+direct)
}

// serviceNotice gives the variables that confine a service.
// None names the authority, which is made only after the service has started.
func (o Options) serviceNotice() string {
	at := "http://" + o.Listen
	pairs := append(stubVariables(o.usersVariables(), at+"/v1"),
		fence.Variables(at, "localhost", "127.0.0.1", "::1")...)
	unset := absent(dotenvPairs(o.Command))
	pairs = lastOfEach(without(pairs, unset))
	return "relay does not start the service, so it cannot confine it. " +
		"These variables do, if the service is started with them:\n  " +
		safe.Command(append([]string{"unset"}, unset...)...) + "\n  " +
		safe.Command(append([]string{"export"}, pairs...)...)
}

// lastOfEach sorts pairs by name, and keeps the one that counts of each.
func lastOfEach(pairs []string) []string {
	slices.Reverse(pairs)
	slices.SortStableFunc(pairs, func(a, b string) int { return strings.Compare(nameOf(a), nameOf(b)) })
	return slices.CompactFunc(pairs, func(a, b string) bool { return nameOf(a) == nameOf(b) })
}

package fence

import (
	"bytes"
	"encoding/pem"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/loopback"
)

// Variables returns the NAME=VALUE pairs that send a program's requests to the proxy at an origin,
// except those to the direct hosts.
func Variables(origin string, direct ...string) (pairs []string) {
	// These two win over ALL_PROXY, and httpx reads every authority once more for each such variable,
	// which takes 50 ms.
	for _, name := range []string{"HTTPS_PROXY", "HTTP_PROXY"} {
		pairs = append(pairs, name+"="+origin, strings.ToLower(name)+"="+origin)
	}
	hosts := strings.Join(direct, ",")
	return append(pairs, "NO_PROXY="+hosts, "no_proxy="+hosts, "NODE_USE_ENV_PROXY=1")
}

// OwnPorts returns the entries of the user's NO_PROXY that name one port of this machine.
// Any other entry could let a request to a model by, if only to a gateway on localhost.
func (f *Fence) OwnPorts() (entries []string) {
	for entry := range strings.SplitSeq(f.getenv("NO_PROXY")+","+f.getenv("no_proxy"), ",") {
		entry = strings.TrimSpace(entry)
		if loopback.IsHost(entry) && (&url.URL{Host: entry}).Port() != "" && !slices.Contains(entries, entry) {
			entries = append(entries, entry)
		}
	}
	return entries
}

// The variables that name a file of authorities.
// Those of the first kind replace the client's own list, and those of the second add to it.
var (
	replacing = []string{
		"SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "AWS_CA_BUNDLE", "GRPC_DEFAULT_SSL_ROOTS_FILE_PATH",
		"HTTPLIB2_CA_CERTS", "GIT_SSL_CAINFO", "PIP_CERT", "NIX_SSL_CERT_FILE",
	}
	adding = []string{"NODE_EXTRA_CA_CERTS", "DENO_CERT"}
)

// systemFiles are where the systems keep their authorities. Go's own list cannot be read out.
var systemFiles = []string{
	"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem",
	"/etc/ssl/cert.pem",
}

// Trust writes to a folder the authority's public certificate, beside the user's own,
// and returns the pairs that have clients trust them.
func (f *Fence) Trust(folder string) (pairs []string, err error) {
	own := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: f.authority.certificate.Raw})
	write := func(file string, variables, others []string) error {
		file = filepath.Join(folder, file)
		for _, name := range variables {
			pairs = append(pairs, name+"="+file)
		}
		return os.WriteFile(file, slices.Concat(own, bundle(others...)), 0o600)
	}
	err = errors.Join(
		write("all.pem", replacing, slices.Concat(filesIn(f.getenv, replacing), systemFiles)),
		write("extra.pem", adding, filesIn(f.getenv, adding)),
	)
	return pairs, err
}

func usersFiles(getenv func(string) string) []string {
	return filesIn(getenv, slices.Concat(replacing, adding))
}

// filesIn returns the files that some variables name. Requests also takes a folder of them.
func filesIn(getenv func(string) string, variables []string) (files []string) {
	for _, variable := range variables {
		name := getenv(variable)
		entries, _ := os.ReadDir(name)
		for _, entry := range entries {
			files = append(files, filepath.Join(name, entry.Name()))
		}
		files = append(files, name)
	}
	return slices.Compact(slices.Sorted(slices.Values(files)))
}

// bundle returns each certificate in some files once, and none of the keys that may stand beside them.
func bundle(files ...string) []byte {
	var out bytes.Buffer
	seen := map[string]bool{}
	for _, file := range files {
		rest, _ := os.ReadFile(file) // a client could not read it either
		for block, rest := pem.Decode(rest); block != nil; block, rest = pem.Decode(rest) {
			if strings.HasSuffix(block.Type, "CERTIFICATE") && !seen[string(block.Bytes)] {
				seen[string(block.Bytes)] = true
				_ = pem.Encode(&out, block) // a buffer takes all
			}
		}
	}
	return out.Bytes()
}

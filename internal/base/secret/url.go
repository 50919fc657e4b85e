package secret

import (
	"regexp"
	"strings"
)

// afterScheme matches a URL's user and password, or a token in their place.
// JSON may escape the slashes, and a report clip the rest.
var afterScheme = regexp.MustCompile(`^(?:\\*/){2}([^\s/:@"'<>\\]*:[^\s/"<>\\]+|[\w-]{20,})(?:@[\w\[]|…)`)

var hostAndPort = regexp.MustCompile(`^[^:]*:\d+([?#,]|…)`)

var inQuery = regexp.MustCompile(
	`(?i)(?:[?&;]|\\u0026)((?:password|passwd|pwd|client_secret|api_?key|access_token)=[^\s&;"'<>\\#\[]+)`)

// credentialsInURLs returns the passwords in a text's URLs. Each comes with its user or its name,
// so that a password which is an ordinary word is hidden there alone.
func credentialsInURLs(text string) (found []string) {
	const longestURL = 4 << 10
	for rest := text; ; {
		at := strings.IndexByte(rest, ':')
		if at < 0 {
			return found
		}
		if rest = rest[at+1:]; !strings.HasPrefix(strings.TrimLeft(rest, `\`), "/") {
			continue
		}
		address := rest[:min(len(rest), longestURL)]
		if end := strings.IndexAny(address, " \n\""); end >= 0 {
			address = address[:end]
		}
		if match := afterScheme.FindStringSubmatch(address); match != nil &&
			!hostAndPort.MatchString(strings.TrimLeft(match[0], `\/`)) {
			found = append(found, match[1])
		}
		for _, match := range inQuery.FindAllStringSubmatch(address, -1) {
			found = append(found, match[1])
		}
	}
}

// WithURLsIn returns the set with the passwords in the URLs of some texts.
func (s Set) WithURLsIn(texts ...string) Set {
	var found []string
	for _, text := range texts {
		found = append(found, credentialsInURLs(text)...)
	}
	return s.With(atLeast(len("u:p"), found))
}

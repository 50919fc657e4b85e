package secret

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"unicode"
)

var (
	// credentialName matches the names of variables that suggest a credential,
	// and passwordName those that leave no doubt.
	credentialName = regexp.MustCompile(`(?i)(KEYS?|TOKENS?|AUTH|AUTHORIZATION|CREDENTIALS?|CREDS|COOKIES?|SALT|` +
		`SIGNATURE|BEARER|JWT|DSN|WEBHOOK|HEADERS|` +
		`CONNECTION_?STRINGS?)([^a-z]|$)|(^|_)(PAT|SAS|CONN_STR)(_|$)`)
	passwordName = regexp.MustCompile(`(?i)SECRET|PASSW(OR)?D|PASSPHRASE|PASS([^a-z]|$)|\wPWD$|_PW$`)
	// aboutCredential matches the names of variables that say where a credential is, or how it is used.
	aboutCredential = regexp.MustCompile(`(?i)^GIT_CONFIG_KEY_|(MAX|MIN|NUM)_\w*TOKENS|^OLDPWD$|_(FILE|PATH|DIR|SOCK|` +
		`NAME|TYPE|METHOD|MODE|PROVIDER|HOST|ENABLED|LIMIT|TTL)$`)

	plainWord  = regexp.MustCompile(`^([a-z_]+|[A-Z_]+|[\d.]+)$`)
	bareOrigin = regexp.MustCompile(`^\w+://[\w.:-]+/?$`)
	// passwordInValue is more lenient than a URL's grammar, since people do not escape what they paste.
	passwordInValue = regexp.MustCompile(`://[^/:@\s]*:(\S+)@|(?i:(?:^|[;\s?&])(?:password|pwd)=([^;&\s]+))`)
)

// Inherited returns the credentials in relay's own environment.
// Every run asks for them, so they are searched for again only once the environment has changed.
func Inherited() Set {
	pairs := os.Environ()
	last := inherited.Load()
	if last == nil || !slices.Equal(last.pairs, pairs) {
		last = &environment{pairs, InEnvironment(pairs)}
		inherited.Store(last)
	}
	return slices.Clone(last.credentials)
}

type environment struct {
	pairs       []string
	credentials Set
}

var inherited atomic.Pointer[environment]

// InEnvironment returns the credentials in some NAME=VALUE pairs:
// the values whose names suggest one, and the passwords in any value.
func InEnvironment(pairs []string) Set {
	var values []string
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		value = strings.TrimSpace(value)
		values = append(values, credentialsInURLs(value)...)
		if found := passwordInValue.FindStringSubmatch(value); found != nil && !isCommon(found[1]+found[2], true) {
			values = append(values, found[1]+found[2])
		}
		sure := passwordName.MatchString(name)
		if (sure || credentialName.MatchString(name)) && !aboutCredential.MatchString(name) && !isCommon(value, sure) &&
			!isPlace(value) {
			values = append(values, value, Bare(value))
			values = append(values, longLines(value)...)
		}
	}
	return atLeast(shortestInError, values)
}

// isCommon reports whether a value is so ordinary that hiding it would spoil other text,
// as with AUTH=true or SORT_KEY=content.
func isCommon(value string, isPassword bool) bool {
	const longestWord = 11
	if len(value) < shortest {
		return !strings.ContainsFunc(value, unicode.IsLetter) || !strings.ContainsFunc(value, unicode.IsDigit)
	}
	return !isPassword && len(value) <= longestWord && plainWord.MatchString(value)
}

// isPlace reports whether a value names a file or a server.
func isPlace(value string) bool {
	if !filepath.IsAbs(value) {
		return bareOrigin.MatchString(value)
	}
	_, err := os.Stat(value)
	return err == nil
}

// longLines returns the lines of a key in PEM or JSON, which output may indent or join in another way.
func longLines(value string) (lines []string) {
	for line := range strings.Lines(value) {
		if line = strings.TrimSpace(line); len(line) >= 2*shortest && !strings.HasPrefix(line, "-----") {
			lines = append(lines, line)
		}
	}
	return lines
}

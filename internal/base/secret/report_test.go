package secret

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWhichVariablesAreCredentials(t *testing.T) {
	hides := func(pair, value string) bool { return InEnvironment([]string{pair}).Hide(value) != value }
	for name, value := range map[string]string{
		"STRIPE_SECRET_KEY": "sk_live_123", "DB_PASSWORD": "hunter2", "PGPASSWORD": "postgres",
		"MYSQL_PWD": "opensesame", "OpenAI__ApiKey": "abc-12345",
		"GH_PAT": "abcd1234", "SLACK_WEBHOOK_URL": "https://hooks.test/T0/B0/x", "MY_API_KEY": "onlylowercaseletters",
		"npm_config__authToken": "abcd-1234",
	} {
		assert.True(t, hides(name+"="+value, value), name)
	}
	for name, value := range map[string]string{
		"PWD": "/nowhere/at/all", "OLDPWD": "/nowhere/at/all", "GIT_AUTHOR_NAME": "A. N. Author",
		"MAX_TOKENS": "1000000000000", "USE_AUTH": "true",
		"SORT_KEY": "assistant", "DB_PASSWORD": "pass", "GOOGLE_APPLICATION_CREDENTIALS": os.TempDir(),
		"AUTH_URL": "https://login.test", "KEYBOARD": "de-latin1",
	} {
		assert.False(t, hides(name+"="+value, value), name)
	}
	assert.True(t, hides("DATABASE_URL=mysql://app:a/b@c#d-123@db.test", "the password a/b@c#d-123 was refused"))
	assert.True(t, hides("DB=Server=db.test;Password=abc-12345;", "abc-12345"))
}

func TestPasswordsInURLsAreHidden(t *testing.T) {
	for text, want := range map[string]string{
		"postgres://app:app@db.test/app":              "postgres://" + Hidden + "@db.test/app",
		`"redis:\/\/:p@ss@cache.test"`:                `"redis:\/\/` + Hidden + `@cache.test"`,
		"jdbc:mysql://db.test/x?user=a&password=pw&b": "jdbc:mysql://db.test/x?user=a&" + Hidden + "&b",
		"https://0123456789abcdef0123456789@git.test": "https://" + Hidden + "@git.test",
		"amqp://guest:clipp…":                         "amqp://" + Hidden + "…",
	} {
		assert.Equal(t, want, HideIn(nil, text))
	}
	for _, text := range []string{
		"ssh://git@host.test/x", "http://host.test:80?to=a@b.test", "http://host.test:80…",
		"https://host.test/a:b@c", "a:b@c.test",
	} {
		assert.Equal(t, text, HideIn(nil, text))
	}
}

func TestPartsOfASecretAreHidden(t *testing.T) {
	set := InEnvironment([]string{
		"A_TOKEN=tok_4eC39HqLyjWDarjtT1zdp7dc9Zk2", "A_PASSWORD=grüße aus köln",
		"A_KEY=-----BEGIN KEY-----\nfirst-line-of-the-key\nsecond-line-of-the-key\n-----END KEY-----",
	})
	for text, want := range map[string]string{
		"got grüße a…":                                  "got " + Hidden + "…",
		`got "gr\u00fc\u00dfe aus k\u00f6ln"`:           `got "` + Hidden + `"`,
		"│ 4eC39HqLyjWDar │\n│ jtT1zdp7dc9Zk2 │":        "│ " + Hidden + " │\n│ " + Hidden + " │",
		`first-line-of-the-key\nsecond-line-of-the-key`: Hidden + `\n` + Hidden,
	} {
		assert.Equal(t, want, HideIn(set, text))
	}
}

func TestHidingCopiesWhatItChanges(t *testing.T) {
	type word string
	type inner struct {
		Texts []string
		Word  word
		Any   map[string]any `json:"-"`
	}
	original := &inner{[]string{"a", "standard"}, "standard", map[string]any{"k": []any{"standard", 1}, "nil": nil}}
	assert.Equal(t, &inner{
		[]string{"a", Hidden}, "standard", map[string]any{"k": []any{Hidden, 1}, "nil": nil},
	}, HideIn(Of("standard"), original))
	assert.Equal(t, &inner{
		[]string{"a", "standard"}, "standard", map[string]any{"k": []any{"standard", 1}, "nil": nil},
	}, original)
}

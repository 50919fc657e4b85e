package verify

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestHideFolder(t *testing.T) {
	for text, want := range map[string]string{
		`"at /srv/a.go:1\n\t/srv/b.go"`: `"at {home}/a.go:1\n\t{home}/b.go"`,
		`"(file:///srv/a.mjs)"`:         `"(file://{home}/a.mjs)"`,
		`"http://host/srv/v1 /srv2/a"`:  `"http://host/srv/v1 /srv2/a"`,
	} {
		assert.Equal(t, want, string(hideFolder([]byte(text), "/srv", "{home}")))
		assert.Equal(t, text, string(hideFolder([]byte(text), "/", "{home}")))
	}
}

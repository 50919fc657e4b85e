package apis_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

func TestEveryNamedAPIIsSpoken(t *testing.T) {
	assert.Equal(t, spec.APIs(), apis.Names(apis.All))
}

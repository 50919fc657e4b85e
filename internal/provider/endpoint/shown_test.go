package endpoint_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/relay/relay/internal/provider/endpoint"
)

func TestAHeaderIsShownOnlyIfItCanHoldNoSecret(t *testing.T) {
	for line, shown := range map[string]string{
		"x-portkey-provider: anthropic":                         "x-portkey-provider: anthropic",
		"x-portkey-custom-host: https://llm.test/v1?key=s3cret": "x-portkey-custom-host: [key hidden]",
		"X-Team: a": "X-Team: [key hidden]",
	} {
		assert.Equal(t, shown, endpoint.ShownHeader(line))
	}
}

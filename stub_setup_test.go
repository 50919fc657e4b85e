//go:build !live

package relay_test

import (
	"testing"

	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/spec"
)

func benchSetup(_ testing.TB, stream bool) lab.Setup {
	return lab.Setup{Settings: spec.Defaults(), Stream: stream}
}

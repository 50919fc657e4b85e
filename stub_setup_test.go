//go:build !live

package relay_test

import (
	"testing"

	"github.com/relay/relay/internal/lab/experiment"
	"github.com/relay/relay/spec"
)

func benchSetup(_ testing.TB, stream bool) experiment.Setup {
	return experiment.Setup{Settings: spec.Defaults(), Stream: stream}
}

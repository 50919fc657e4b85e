// Package version reads relay's version from the running binary.
package version

import (
	"runtime/debug"
	"sync"
)

// release is set by the linker in builds that make does.
var release string

// Relay returns relay's own version.
var Relay = sync.OnceValue(func() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
})

// Package version reads versions from the running binary.
package version

import (
	"runtime/debug"
	"sync"
)

// release is set by the linker in builds that make does.
var release string

var buildInfo = sync.OnceValue(func() *debug.BuildInfo {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info
	}
	return &debug.BuildInfo{}
})

// Relay is relay's own version.
func Relay() string {
	if release != "" {
		return release
	}
	if version := buildInfo().Main.Version; version != "" && version != "(devel)" {
		return version
	}
	return "devel"
}

// Of is the version of a linked module.
func Of(module string) string {
	for _, dependency := range buildInfo().Deps {
		switch {
		case dependency.Path != module:
		case dependency.Replace == nil:
			return dependency.Version
		case dependency.Replace.Version == "" || dependency.Replace.Version == "(devel)":
			return "local checkout"
		default:
			return dependency.Replace.Version
		}
	}
	return "unknown"
}

package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

const pinnedNPM = "npm@11.13.0"

// nodeNames turns linux/amd64 into linux-x64, which is process.platform and process.arch.
var nodeNames = strings.NewReplacer(
	"/amd64", "-x64", "/386", "-ia32", "/ppc64le", "-ppc64", "/", "-", "windows", "win32")

// buildNPM makes one package with every binary. A package for each platform would be smaller, but npm finds
// those only in a registry, and a lock file that named one of them would fail on any other platform.
func buildNPM(v version, binaries []binary, project, out string) error {
	errs := []error{copyProject("npm", project), setVersion(filepath.Join(project, "package.json"), v)}
	for _, b := range binaries {
		errs = append(errs, b.copyInto(filepath.Join(project, "binaries", nodeNames.Replace(b.platform))))
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	return runTool(project, []string{
		"npm", "exec", "--yes", "--prefer-offline", "--", pinnedNPM, "pack", "--pack-destination", out,
	})
}

func setVersion(manifest string, v version) error {
	content, err := os.ReadFile(manifest)
	if err != nil {
		return err
	}
	return os.WriteFile(manifest, bytes.Replace(content, []byte(`"0.0.0"`), []byte(`"`+v.semver+`"`), 1), 0o644)
}

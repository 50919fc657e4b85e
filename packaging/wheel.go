package main

import (
	"errors"
	"os/exec"
	"path/filepath"
)

// wheelTags are Python's names for each platform. The Linux binaries are static, so one wheel serves glibc and musl.
// Go needs macOS 12.
var wheelTags = map[string]string{
	"linux/amd64":   "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
	"linux/arm64":   "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
	"darwin/amd64":  "macosx_12_0_x86_64",
	"darwin/arm64":  "macosx_12_0_arm64",
	"windows/amd64": "win_amd64",
	"windows/arm64": "win_arm64",
}

// wheelFrontend returns the command that builds the project in its working folder into out.
// Either tool fetches the backend that pyproject.toml pins. uv is the quicker.
func wheelFrontend(out string) ([]string, error) {
	if _, err := exec.LookPath("uv"); err == nil {
		return []string{"uv", "build", "--wheel", "--out-dir", out}, nil
	}
	if exec.Command("python3", "-m", "pip", "--version").Run() == nil {
		return []string{"python3", "-m", "pip", "wheel", "--no-deps", "--wheel-dir", out, "."}, nil
	}
	return nil, errors.New("install uv, or Python 3.10 or later with pip")
}

// buildWheel makes a wheel whose only content is the binary, which an installer puts beside python.
func buildWheel(frontend []string, v version, b binary, project string) error {
	if err := errors.Join(copyProject("wheel", project), b.copyInto(filepath.Join(project, "binary"))); err != nil {
		return err
	}
	return runTool(project, frontend, "WHEEL_VERSION="+v.pep440, "WHEEL_PLATFORM="+wheelTags[b.platform])
}

package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/testenv"
)

func TestCtrlCLeavesNoChild(t *testing.T) {
	asked := make(chan struct{})
	provider := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		close(asked)
		<-r.Context().Done()
	}))
	defer provider.Close()
	// A standalone path that starts a child of its own.
	folder := t.TempDir()
	script := fmt.Sprintf("#!/bin/sh\nsleep 600 >/dev/null 2>&1 &\necho $$ $! >%s/pids\nexec %s worker handrolled\n",
		folder, testenv.Relay(t))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "relay-path-parent"), []byte(script), 0o755))

	command := exec.Command(testenv.Relay(t), "run", "--path", "parent", "--base-url", provider.URL, "--model", "m")
	command.Env = append(os.Environ(), "PATH="+folder+":"+os.Getenv("PATH"))
	require.NoError(t, command.Start())
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	select {
	case <-asked:
	case err := <-ended:
		t.Fatal("relay ended before it asked the provider:", err)
	}
	require.NoError(t, command.Process.Signal(syscall.SIGINT))
	<-ended
	assert.Equal(t, interrupted, command.ProcessState.ExitCode())

	pids, err := os.ReadFile(filepath.Join(folder, "pids"))
	require.NoError(t, err)
	require.Len(t, strings.Fields(string(pids)), 2)
	for _, pid := range strings.Fields(string(pids)) {
		assert.Eventually(t, func() bool {
			status, err := os.ReadFile("/proc/" + pid + "/stat")
			return err != nil || strings.Contains(string(status), ") Z ")
		}, 10e9, 10e6, "process %s is still running", pid)
	}
}

func TestOneCtrlCEndsAReplayThatWaitsForItsInput(t *testing.T) {
	command := exec.CommandContext(t.Context(), testenv.Relay(t), "replay", "-")
	stdin, err := command.StdinPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	_, err = stdin.Write(make([]byte, 1<<20)) // more than a pipe holds, so relay is reading once this returns
	require.NoError(t, err)
	require.NoError(t, command.Process.Signal(syscall.SIGINT))
	_ = command.Wait()
	assert.Equal(t, interrupted, command.ProcessState.ExitCode())
}

func TestCtrlCDoesNotHideAFailedSave(t *testing.T) {
	asked := make(chan struct{}, 100)
	provider := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		asked <- struct{}{}
		<-r.Context().Done()
	}))
	defer provider.Close()
	for _, name := range []string{"run", "bench"} {
		var stderr strings.Builder
		command := exec.CommandContext(t.Context(), testenv.Relay(t), name, "--path", "handrolled", "--html",
			"/dev/full", "--base-url", provider.URL, "--model", "m")
		command.Stderr = &stderr
		require.NoError(t, command.Start())
		ended := make(chan error, 1)
		go func() { ended <- command.Wait() }()
		select {
		case <-asked:
		case <-ended:
			t.Fatal("relay ended before it asked the provider:", stderr.String())
		}
		require.NoError(t, command.Process.Signal(syscall.SIGINT))
		<-ended
		assert.Equal(t, interrupted, command.ProcessState.ExitCode(), name)
		assert.Equal(t, 1, strings.Count(stderr.String(), "cannot write /dev/full"), "%s: %s", name, stderr.String())
	}
}

package proctree

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/relay/relay/internal/base/child"
)

// listMarked is the shell command that prints the id of each process whose environment holds $mark.
const listMarked = `grep -lsF -- "$mark" /proc/[0-9]*/environ | cut -d/ -f3`

// trees holds the first process of each program that is running.
var trees = struct {
	sync.Mutex
	roots map[int]bool
}{roots: map[int]bool{}}

// olderSessions makes relay the parent of every orphan below it, and returns the sessions from before,
// which no program began.
var olderSessions = sync.OnceValue(func() map[int]bool {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // without it, only groups are ended
	sessions := map[int]bool{}
	for _, p := range processes() {
		sessions[p.session] = true
	}
	return sessions
})

func startTree(command *exec.Cmd, mark string) (end func(), err error) {
	trees.Lock()
	defer trees.Unlock()
	olderSessions()
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := command.Start(); err != nil {
		return nil, err
	}
	trees.roots[command.Process.Pid] = true
	guard := startGuard(command, mark)
	return func() {
		child.KillGroup(command)
		guard.dismiss()
		trees.Lock()
		defer trees.Unlock()
		delete(trees.roots, command.Process.Pid)
		for hasChildren() && endOrphans(mark) {
		}
	}, nil
}

func hasChildren() bool {
	return !errors.Is(unix.Waitid(unix.P_ALL, 0, new(unix.Siginfo), unix.WEXITED|unix.WNOHANG|unix.WNOWAIT,
		nil), unix.ECHILD)
}

// endOrphans ends the orphans of one program, and reports whether there were any.
// Their own children are then orphans in turn.
// One that has changed its environment could be another program's, so it ends with the last of them.
func endOrphans(mark string) (ended bool) {
	for _, p := range processes() {
		if p.parent != os.Getpid() || olderSessions()[p.session] || trees.roots[p.id] {
			continue
		}
		environment, _ := os.ReadFile("/proc/" + strconv.Itoa(p.id) + "/environ")
		if (p.dead || len(trees.roots) == 0 || bytes.Contains(environment, []byte(mark))) &&
			unix.Kill(p.id, unix.SIGKILL) == nil {
			_, err := unix.Wait4(p.id, nil, 0, nil)
			ended = ended || err == nil || errors.Is(err, unix.EINTR)
		}
	}
	return ended
}

type process struct {
	id, parent, session int
	dead                bool
}

func processes() (all []process) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		id, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat") // it may have ended
		// The state, parent, group and session follow the name, which may hold anything.
		if fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:])); len(fields) > 3 {
			p := process{id: id, dead: fields[0] == "Z"}
			p.parent, _ = strconv.Atoi(fields[1])
			p.session, _ = strconv.Atoi(fields[3])
			all = append(all, p)
		}
	}
	return all
}

// dismiss ends the guard before it has done anything.
func (g guard) dismiss() {
	if g.pipe != nil {
		_ = g.shell.Process.Kill()
		_ = g.shell.Wait()
	}
}

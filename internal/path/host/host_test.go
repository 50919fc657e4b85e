package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/relay/relay/spec"
)

// The test binary is its own child, since Main takes over the process.
func TestMain(m *testing.M) {
	if os.Getenv("PLUMBING_CHILD") != "" {
		Main(Hello{Name: "test", Sources: []Source{{"agent.go", "text"}}}, spec.AgentFunc(obey))
	}
	os.Exit(m.Run())
}

// obey is an agent that does what its prompt says.
func obey(ctx context.Context, job spec.Job) (spec.Result, error) {
	fmt.Println("a stray line")
	switch verb, url, _ := strings.Cut(job.Prompt, " "); verb {
	case "tool":
		out, err := job.Tools[0].Call(ctx, "{}")
		job.Trace(spec.Step{Kind: spec.ToolStep})
		return spec.Result{Answer: out}, err
	case "get":
		resp, err := http.Get(url)
		if err != nil {
			return spec.Result{}, err
		}
		body, err := io.ReadAll(resp.Body)
		return spec.Result{Answer: string(body)}, errors.Join(err, resp.Body.Close())
	case "extra":
		return spec.Result{Answer: fmt.Sprint(job.Extra["n"])}, nil
	case "hang":
		time.Sleep(time.Hour)
	}
	panic("told to")
}

type object = map[string]any

type child struct {
	t   *testing.T
	cmd *exec.Cmd
	in  io.WriteCloser
	out *json.Decoder
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func spawn(t *testing.T) *child {
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, os.Args[0])
	cmd.Env = append(os.Environ(), "PLUMBING_CHILD=1")
	in, err := cmd.StdinPipe()
	check(t, err)
	out, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	c := &child{t, cmd, in, json.NewDecoder(out)}
	if h := next[Hello](c); h.Protocol != 1 || len(h.Sources) != 1 || h.Sources[0] != (Source{"agent.go", "text"}) {
		t.Fatalf("hello = %+v", h)
	}
	return c
}

func (c *child) send(message object) { check(c.t, json.NewEncoder(c.in).Encode(message)) }

func (c *child) run(job object) { c.send(object{"type": "run", "job": job}) }

func next[T any](c *child) (message T) {
	c.t.Helper()
	check(c.t, c.out.Decode(&message))
	return message
}

func TestTools(t *testing.T) {
	c := spawn(t)
	job := object{"prompt": "tool", "tools": []object{{"name": "t"}}}

	big := strings.Repeat("x", 8<<20)
	c.run(job)
	c.send(object{"type": "tool_result", "id": next[ToolCall](c).ID, "result": big})
	if d := next[done](c); d.Answer != big || len(d.Trace) != 1 || d.NS.Tools <= 0 {
		t.Errorf("long result: %d bytes, trace %v, times %+v", len(d.Answer), d.Trace, d.NS)
	}

	c.run(job)
	c.send(object{"type": "tool_result", "id": next[ToolCall](c).ID, "error": "no"})
	if d := next[done](c); d.Error != "no" {
		t.Errorf("failed tool: %+v", d)
	}

	c.run(job)
	late := next[ToolCall](c).ID
	c.send(object{"type": "cancel"})
	if d := next[done](c); d.Error != context.DeadlineExceeded.Error() {
		t.Errorf("cancelled run: %+v", d)
	}

	c.send(object{"type": "tool_result", "id": late})
	c.send(object{"type": "cancel"})
	c.run(object{"prompt": "tool", "tools": []object{{"name": "t", "canned": ""}}})
	if d := next[done](c); d.Type != "done" || d.Error != "" {
		t.Errorf("canned tool after late messages: %+v", d)
	}
}

func TestHTTP(t *testing.T) {
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, r.RemoteAddr)
	}))
	defer provider.Close()
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("a request left the provider's origin")
	}))
	defer other.Close()
	c := spawn(t)
	get := func(url string) done {
		c.run(object{"base_url": provider.URL + "/v1", "prompt": "get " + url})
		return next[done](c)
	}

	if a, b := get(provider.URL), get(provider.URL); a.Answer == "" || a.Answer != b.Answer || b.NS.Model <= 0 {
		t.Errorf("want two timed runs on one connection, got %+v and %+v", a, b)
	}
	if d := get(other.URL); d.Error == "" || len(d.Outside) != 1 || d.Outside[0] != other.URL {
		t.Errorf("outside request: %+v", d)
	}
	c.send(object{"type": "floor", "url": provider.URL, "bodies": []string{"{}", "{}"}})
	if d := next[done](c); d.Error != "" || d.NS.Total <= 0 {
		t.Errorf("floor: %+v", d)
	}
}

func TestExtraKeepsBigNumbers(t *testing.T) {
	c := spawn(t)
	c.run(object{"prompt": "extra", "settings": object{"extra": object{"n": int64(1<<53 + 1)}}})
	if d := next[done](c); d.Answer != "9007199254740993" {
		t.Errorf("answer = %q", d.Answer)
	}
}

func TestPanicIsReportedThenFatal(t *testing.T) {
	c := spawn(t)
	c.run(object{"prompt": "panic"})
	if d := next[done](c); !strings.HasPrefix(d.Panic, "panic: told to") {
		t.Errorf("done = %+v", d)
	}
	if err := c.cmd.Wait(); c.cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("exit: %v, want status 1", err)
	}
}

func TestExitsInMidRun(t *testing.T) {
	c := spawn(t)
	c.run(object{"prompt": "hang"})
	check(t, c.in.Close())
	check(t, c.cmd.Wait())
}

func TestOverlapsCountOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var watch stopwatch
		watch.start()
		watch.shift(0, 2)
		time.Sleep(1 * time.Nanosecond)
		watch.shift(1, 0)
		time.Sleep(10 * time.Nanosecond)
		watch.shift(-1, -2)
		time.Sleep(100 * time.Nanosecond)
		if got, want := watch.read(), (Nanoseconds{Total: 111, Model: 10, Tools: 1}); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	})
}

func TestErrorClass(t *testing.T) {
	named := &fs.PathError{Op: "open", Path: "x", Err: io.EOF}
	for err, want := range map[error]string{
		io.EOF:                              "error",
		fmt.Errorf("a: %w", named):          "fs.PathError",
		fmt.Errorf("%w: %w", io.EOF, named): "fs.PathError",
	} {
		if text, class := describe(err); text != err.Error() || class != want {
			t.Errorf("describe(%v) = %q, %q; want class %q", err, text, class, want)
		}
	}
}

func TestVersionShowsReplacement(t *testing.T) {
	deps := []*debug.Module{
		{Path: "a", Version: "v1.0.0"},
		{Path: "b", Version: "v2.0.0", Replace: &debug.Module{Path: "../b", Version: "(devel)"}},
	}
	for module, want := range map[string]string{"a": "v1.0.0", "b": "v2.0.0 => ../b (local)", "c": "unknown"} {
		if got := versionAmong(deps, module); got != want {
			t.Errorf("version(%s) = %q, want %q", module, got, want)
		}
	}
}

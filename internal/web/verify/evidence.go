package verify

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/judge/gate"
	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// Evidence is what relay run --json prints, with the gate's checks and how to repeat it.
type Evidence struct {
	Passed   bool      `json:"passed"`
	Command  string    `json:"command"`
	Date     time.Time `json:"date"`
	Relay    string    `json:"relay"`
	Go       string    `json:"go"`
	Platform string    `json:"platform"`
	Server   string    `json:"server,omitempty"`
	// LeftOut says why a path did not run, at all or in one API.
	LeftOut []string     `json:"left_out"`
	Checks  []gate.Check `json:"checks"`
	record.Comparison
}

// JSON is the evidence file. A stack trace or an error may name this machine's folders, so they are taken out.
func (e *Evidence) JSON() ([]byte, error) {
	var out bytes.Buffer
	if err := safe.JSON(&out, e); err != nil {
		return nil, err
	}
	self, _ := os.Executable()
	here, _ := os.Getwd()
	home, _ := os.UserHomeDir()
	data := out.Bytes()
	for _, place := range [][2]string{
		{paths.Checkout(), "{relay}"}, {filepath.Dir(self), "{bin}"}, {here, "{cwd}"}, {home, "{home}"},
	} {
		data = hideFolder(data, place[0], place[1])
	}
	return data, nil
}

// hideFolder replaces a folder in JSON text where it begins a path, and so not inside a web address.
func hideFolder(data []byte, folder, name string) []byte {
	if !filepath.IsAbs(folder) || filepath.Dir(folder) == folder {
		return data
	}
	quoted, _ := json.Marshal(folder)
	pattern := regexp.MustCompile(`(\\[nt]|[^\w.-])` + regexp.QuoteMeta(string(quoted[1:len(quoted)-1])) + `([^\w-])`)
	return pattern.ReplaceAll(data, []byte("${1}"+name+"${2}"))
}

func command(plan Plan) string {
	words := []string{"relay", "verify"}
	for _, name := range plan.Paths {
		words = append(words, "--path", name)
	}
	if !slices.Equal(plan.APIs, []wire.API{apis.Default}) {
		words = append(words, "--api", strings.Join(apis.Names(plan.APIs), ","))
	}
	if plan.Setup.Stream {
		words = append(words, "--stream")
	}
	if plan.Setup.Isolated {
		words = append(words, "--isolated")
	}
	if live := plan.Setup.Endpoint; live != nil {
		words = append(words, "--base-url", live.String(), "--model", plan.Setup.Model)
	}
	return safe.Command(secret.HideIn(plan.Setup.Secrets(), append(words, plan.Setup.Flags...))...)
}

package selection

import (
	"fmt"
	"slices"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/wire/apis"
)

// A Cell is a selection of one run. What its command does not need stays empty.
type Cell struct {
	// Command is that of relay, such as "matrix".
	Command string
	// Subject is what is played: a scenario's ref, a recording, or --prompt with its text.
	Subject   string
	Path, API string
	Stream    bool
	// Flags are the others that bear on the run.
	Flags []string
	// Agent is the command that grade starts.
	Agent []string
}

// Again returns the command line that plays the cell, without the secrets.
func (c Cell) Again(secrets secret.Set) string {
	var path, api, stream, scenario []string
	if c.Path != "" {
		path = []string{"--path", c.Path}
	}
	if c.API != "" && c.API != apis.Default.Info().Name {
		api = []string{"--api", c.API}
	}
	if c.Stream {
		stream = []string{"--stream"}
	}
	if c.Subject != "" {
		scenario = []string{"--scenario", c.Subject}
	}
	words := []string{"relay", c.Command}
	switch c.Command {
	case "matrix": // without a value for --stream, it plays both modes
		words = slices.Concat(words, path, scenario, []string{fmt.Sprint("--stream=", c.Stream)}, api, c.Flags)
	case "grade":
		if words = slices.Concat(words, c.Flags, scenario); c.Agent != nil {
			words = slices.Concat(words, []string{"--"}, c.Agent)
		}
	default:
		words = slices.Concat(words, []string{c.Subject}, api, stream, path, c.Flags)
	}
	return safe.Command(secret.HideIn(secrets, words)...)
}

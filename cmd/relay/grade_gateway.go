package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/study/gateway"
	"github.com/relay/relay/internal/study/grade"
	"github.com/relay/relay/internal/wire/apis"
)

const gatewayGroup = "A gateway"

// gatewayFlags have grade play the client too.
type gatewayFlags struct {
	Gateway   string   `group:"A gateway" placeholder:"URL" help:"Grade the gateway at this base URL, with no command. It must send its requests to --listen. The key comes from RELAY_API_KEY."`
	API       string   `group:"A gateway" name:"api" placeholder:"NAME" help:"The API in which relay asks it (default chat). It may ask the stub in any."`
	Model     string   `group:"A gateway" placeholder:"NAME" help:"Its name for the model that it sends to the stub (default stub)."`
	Stream    *bool    `group:"A gateway" help:"Only streamed replies, or with --stream=false only JSON ones (default: both)."`
	Header    []header `group:"A gateway" sep:"none" placeholder:"'NAME: VALUE'" help:"Add a header to every request. Its value is kept secret, like the key."`
	KeyHeader string   `group:"A gateway" placeholder:"NAME" help:"Send the key in this header, and not in the API's own."`
}

// forEither lists the flags of grade that an agent and a gateway both take.
var forEither = []string{
	"listen", "quick", "scenario", "like", "timeout", "jobs", "json", "html", "fail-on", "baseline", "update", "junit",
	"markdown", "save", "project",
}

// checkSubject refuses what is only for an agent beside --gateway, and what is only for a gateway without it.
func (g *gradeCommand) checkSubject(parsed *kong.Context) error {
	if g.Gateway != "" && len(g.Command) > 0 {
		return errors.New("with --gateway, relay is the client: drop the command")
	}
	for _, step := range parsed.Path {
		if step.Flag == nil || !slices.Contains(parsed.Selected().Flags, step.Flag) {
			continue
		}
		switch name, own := step.Flag.Name, step.Flag.Group != nil && step.Flag.Group.Key == gatewayGroup; {
		case own && g.Gateway == "":
			return fmt.Errorf("--%s is for a gateway: add --gateway URL, or leave it out. "+
				"An agent chooses its own API, mode and model", name)
		case !own && g.Gateway != "" && !slices.Contains(forEither, name):
			return fmt.Errorf("--%s is for an agent: with --gateway, leave it out", name)
		}
	}
	return nil
}

func (g *gradeCommand) gradeGateway(c *console, parsed *kong.Context, progress progressFunc) (*grade.Result, error) {
	o := gateway.Options{
		Model: cmp.Or(g.Model, script.Model), Listen: g.Listen, Stream: g.Stream, Timeout: g.timeout(),
		Named: g.Scenario, Quick: g.Quick, Jobs: g.Jobs, FailOn: g.failOn(), Updating: g.Update, Progress: progress,
		SkipAdvisory: g.skipsAdvisory(),
		Flags:        flagsToRepeat(parsed, slices.Concat(notRepeated, []string{"stream", "header"})...),
	}
	for _, h := range g.Header {
		o.Flags = append(o.Flags, "--header", endpoint.ShownHeader(string(h)))
	}
	var err error
	if o.API, err = apis.Named(g.API); err != nil {
		return nil, err
	}
	if o.Scenarios, err = g.scenarios(gateway.Scenarios()); err != nil {
		return nil, err
	}
	if err = errors.Join(g.readBaseline(), o.Check(), g.checkFiles()); err != nil {
		return nil, err
	}
	headers := headerFlags{Header: g.Header, KeyHeader: g.KeyHeader}
	if o.Gateway, err = headers.connect(endpoint.Preset{}, g.Gateway, os.Getenv("RELAY_API_KEY")); err != nil {
		return nil, err
	}
	defer o.Gateway.Close()
	o.Baseline = g.known
	return gateway.Run(c.ctx, o)
}

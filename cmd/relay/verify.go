package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/web/verify"
)

type verifyCommand struct {
	Out      string   `default:"relay-evidence.json" placeholder:"FILE" help:"Where to write the evidence (default: relay-evidence.json)."`
	Path     []string `placeholder:"P" help:"A path to run, or all (default: handrolled, eino and, when built, strands)."`
	API      []string `name:"api" placeholder:"API" help:"The API to speak: ${apis} or all (default: ${default_api})."`
	Stream   bool     `help:"Ask for streamed replies."`
	Isolated bool     `help:"Run the paths one by one, for timing or for a server that takes one request at a time."`
	JSON     bool     `name:"json" help:"Also write the evidence to stdout."`

	providerFlags `embed:""`
	settingFlags  `embed:""`
}

func (*verifyCommand) Help() string {
	return `It exits with 1 if a check fails. A live model's wrong answer is reported apart, and fails nothing.
RELAY_SERVER, if set, is recorded as the name of the provider's software.

Examples:

  relay verify
  relay verify --api all
  relay verify --provider ollama --model qwen3 --isolated --out ollama.json`
}

func (v *verifyCommand) Run(c *console) error {
	if v.Out == "" {
		return errors.New("--out needs a file name")
	}
	setup, err := setupFrom(v.providerFlags, v.settingFlags)
	out := output{v.Out, evidenceFile}
	if err = errors.Join(err, checkOutputs(nil, out)); err != nil {
		return err
	}
	setup.Stream, setup.Isolated = v.Stream, v.Isolated
	plan := verify.Plan{Setup: setup, Paths: v.Path, AnyAPI: slices.Contains(v.API, "all")}
	if plan.APIs, err = v.selectAPIs(v.API); err != nil {
		return err
	}
	progress := doc.NewProgress(c.stderr)
	if setup.Endpoint != nil {
		defer setup.Endpoint.Close()
		plan.Server = os.Getenv("RELAY_SERVER")
		plan.Progress = func(task string) { progress.Showf("%s on %s", task, setup.Endpoint) }
	}
	evidence, err := verify.Run(c.ctx, plan)
	progress.Done()
	if err != nil {
		return err
	}
	data, err := evidence.JSON()
	if err != nil {
		return err
	}
	saved := saving(out.save(func() []byte { return data }))
	printed := v.print(c, evidence, data)
	switch {
	case saved != nil:
		return saved
	case !evidence.Passed:
		return gateFailure{fmt.Errorf("verification failed; the evidence is in %s", v.Out)}
	case printed != nil:
		return printed
	}
	c.notef("verified %d runs; the evidence is in %s", len(evidence.Runs), v.Out)
	return nil
}

func (v *verifyCommand) print(c *console, evidence *verify.Evidence, data []byte) error {
	if v.JSON {
		_, err := c.stdout.Write(data)
		return err
	}
	return doc.NewTerminal(c.stdout).Write(evidence.Report())
}

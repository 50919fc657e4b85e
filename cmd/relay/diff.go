package main

import (
	"fmt"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/study/diff"
)

type diffCommand struct {
	Old      string `arg:"" help:"The earlier result: what matrix --json or grade --json wrote."`
	New      string `arg:"" help:"The later result, of the same command."`
	JSON     bool   `name:"json" help:"Write JSON."`
	Partial  bool   `help:"The later result holds only some of the cells on purpose."`
	Markdown string `placeholder:"FILE" help:"Also write the changes as Markdown, for a pull request."`
}

func (*diffCommand) Help() string {
	return `A cell is broken if it has a new or worse failure, or passed and is now a skip.

Exit status: 1 if a cell is broken, unless its scenario is advisory; 2 if the later result lacks a cell that
the earlier one judged.

Examples:

  relay matrix --path strands --api all --json > before.json
  relay diff before.json after.json --markdown changes.md`
}

func (d *diffCommand) Run(c *console) error {
	markdown := output{d.Markdown, changesPage}
	if err := checkOutputs([]string{d.Old, d.New}, markdown); err != nil {
		return err
	}
	result, err := diff.Files(d.Old, d.New)
	if err != nil {
		return err
	}
	result.AddPrecedents(published)
	result = withoutSecrets(result)
	printed := c.emit(d.JSON, result, func(int) doc.Doc { return report.Diff(result) })
	if err := markdown.save(func() []byte { return []byte(report.Diff(result).Markdown(3)) }); err != nil {
		return saving(err)
	}
	if failures := result.Failures(); failures > 0 {
		return gateFailure{fmt.Errorf("%s got worse", safe.Count(failures, "cell"))}
	}
	if lost := result.Unseen(); len(lost) > 0 && !d.Partial {
		return fmt.Errorf("the gate is not green: %s lacks %s that %s judged, such as %s on %s. "+
			"Play the same paths, scenarios, APIs and modes in both, or add --partial",
			d.New, safe.Count(len(lost), "cell"), d.Old, lost[0].Scenario, lost[0].Path)
	}
	return printed
}

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/relay/relay/internal/base/atomicfile"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/cost"
	"github.com/relay/relay/internal/show/publish"
	"github.com/relay/relay/internal/study/bench"
)

const (
	targetsPage = "internal/selfbench/README.md"
	// costsFile is part of the binary, for the Cost tab.
	costsFile = "internal/show/publish/costs.json"
)

// rewriteFigures puts measured figures into their two pages and the binary, so that nobody types them.
func rewriteFigures(benchFile, targetsFile, command string) error {
	costsPage := publish.CostPage
	texts := map[string]string{}
	for _, file := range []string{costsPage, targetsPage, benchFile, targetsFile} {
		data, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		texts[file] = string(data)
	}
	var result bench.Result
	if err := json.Unmarshal([]byte(texts[benchFile]), &result); err != nil || result.Format != record.Format {
		return fmt.Errorf("%s is not the JSON of relay bench in format %d", benchFile, record.Format)
	}
	origin := fmt.Sprintf("\nFrom `%s`, on %s.\n\n", command, result.Date)
	costs, err := between(texts[costsPage], "figures", origin+cost.Report(&result).Markdown(3)+"\n")
	if err != nil {
		return fmt.Errorf("%s: %w", costsPage, err)
	}
	targets, err := between(texts[targetsPage], "targets", "\n"+targetTable(readFigures(texts[targetsFile]))+"\n")
	if err != nil {
		return fmt.Errorf("%s: %w", targetsPage, err)
	}
	stored, err := json.Marshal(&result)
	if err != nil {
		return err
	}
	return errors.Join(atomicfile.Write(costsPage, []byte(costs)), atomicfile.Write(targetsPage, []byte(targets)),
		atomicfile.Write(costsFile, append(stored, '\n')))
}

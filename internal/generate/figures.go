package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/relay/relay/internal/base/atomicfile"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/cost"
	"github.com/relay/relay/internal/study/bench"
)

const targetsPage = "internal/selfbench/README.md"

// rewriteFigures puts measured figures into their two pages, so that nobody types them.
func rewriteFigures(costsPage, targetsPage, benchFile, targetsFile, command string) error {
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
	origin := fmt.Sprintf("\nFrom `%s`, on %s.\n\n", command, time.Now().UTC().Format(time.DateOnly))
	costs, err := between(texts[costsPage], "figures", origin+cost.Report(&result).Markdown(3)+"\n")
	if err != nil {
		return fmt.Errorf("%s: %w", costsPage, err)
	}
	targets, err := between(texts[targetsPage], "targets", "\n"+targetTable(readFigures(texts[targetsFile]))+"\n")
	if err != nil {
		return fmt.Errorf("%s: %w", targetsPage, err)
	}
	return errors.Join(atomicfile.Write(costsPage, []byte(costs)), atomicfile.Write(targetsPage, []byte(targets)))
}

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"time"

	"github.com/relay/relay/internal/base/atomicfile"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/cost"
	"github.com/relay/relay/internal/study/bench"
)

// rewriteFigures puts measured figures into a page, so that nobody types them.
func rewriteFigures(pageFile, benchFile, targetsFile, command string) error {
	texts := map[string]string{}
	for _, file := range []string{pageFile, benchFile, targetsFile} {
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
	page, err := between(texts[pageFile], "figures", origin+cost.Report(&result).Markdown(3)+"\n")
	if err == nil {
		page, err = between(page, "targets", "\n"+targetTable(readFigures(texts[targetsFile]))+"\n")
	}
	if err != nil {
		return fmt.Errorf("%s: %w", pageFile, err)
	}
	return atomicfile.Write(pageFile, []byte(page))
}

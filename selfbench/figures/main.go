// Command figures puts measured figures between the marker comments of a page, so that nobody types them.
//
//	figures PAGE BENCH.json TARGETS.txt COMMAND
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/relay/relay/internal/base/atomicfile"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/cost"
	"github.com/relay/relay/internal/study/bench"
)

func main() {
	if len(os.Args) != 5 {
		fmt.Fprintln(os.Stderr, "usage: figures PAGE BENCH.json TARGETS.txt COMMAND")
		os.Exit(2)
	}
	if err := rewrite(os.Args[1], os.Args[2], os.Args[3], os.Args[4]); err != nil {
		fmt.Fprintln(os.Stderr, "figures:", err)
		os.Exit(1)
	}
}

func rewrite(pageFile, benchFile, targetsFile, command string) error {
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
	page, err := replace(texts[pageFile], "figures", "From `"+command+"`, on "+time.Now().UTC().Format(time.DateOnly)+".\n\n"+cost.Report(&result).Markdown(3))
	if err == nil {
		page, err = replace(page, "targets", targetTable(readFigures(texts[targetsFile])))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", pageFile, err)
	}
	return atomicfile.Write(pageFile, []byte(page))
}

func replace(page, name, text string) (string, error) {
	begin, end := "<!-- begin "+name+" -->", "<!-- end "+name+" -->"
	before, rest, _ := strings.Cut(page, begin)
	_, after, found := strings.Cut(rest, end)
	if !found {
		return "", fmt.Errorf("it needs %s and then %s", begin, end)
	}
	return before + begin + "\n\n" + text + "\n" + end + after, nil
}

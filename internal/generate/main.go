// Command generate writes every file of the repository that follows from another. It runs at the root.
//
//	generate                                     the README's table, the findings and the rest
//	generate record MATRIX.json                  first replaces the record with what relay matrix wrote
//	generate gateways [NAME]                     first plays the real gateways, or one, and replaces their results
//	generate figures BENCH.json TARGETS COMMAND  the measured costs, and relay's own targets
package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/relay/relay/internal/base/atomicfile"
	"github.com/relay/relay/internal/gateways"
	"github.com/relay/relay/internal/show/publish"
)

func main() {
	log.SetFlags(0)
	var err error
	switch args := os.Args[1:]; {
	case len(args) == 0:
		err = generate()
	case len(args) == 2 && args[0] == "record":
		if err = replaceRecord(args[1]); err == nil {
			err = generate()
		}
	case len(args) <= 2 && args[0] == "gateways":
		if err = recordGateways(args[1:]); err == nil {
			err = generate()
		}
	case len(args) == 4 && args[0] == "figures":
		err = rewriteFigures(args[1], args[2], args[3])
	default:
		err = errors.New("the arguments are none, record MATRIX.json, gateways [NAME], or " +
			"figures BENCH.json TARGETS COMMAND")
	}
	if err != nil {
		log.Fatal("generate: ", err)
	}
}

func generate() error {
	root := os.DirFS(".")
	files, err := render(root)
	if err != nil {
		return err
	}
	for _, name := range leftOver(root, files) {
		err = cmp.Or(err, os.Remove(name))
	}
	for name, text := range files {
		if have, _ := os.ReadFile(name); string(have) != text {
			fmt.Println("wrote", name)
			err = cmp.Or(err, os.MkdirAll(filepath.Dir(name), 0o755), atomicfile.Write(name, []byte(text)))
		}
	}
	return err
}

// render returns the text of each generated file, by its name.
func render(root fs.FS) (map[string]string, error) {
	played, err := readRecord(root)
	if err != nil {
		return nil, err
	}
	files := publish.Pages(played)
	graded, err := gateways.Read(root)
	if err != nil {
		return nil, err
	}
	files[publish.GatewaysPage] = publish.Markdown(gateways.Page(graded))
	files[quickFile] = silentCauses(played)
	blindSpots, err := fs.ReadFile(root, "internal/judge/mutation/testdata/blind-spots.md")
	fill := func(file, marker, text string) error {
		page, err := fs.ReadFile(root, file)
		if err == nil {
			files[file], err = between(cmp.Or(files[file], string(page)), marker, text)
		}
		return err
	}
	return files, errors.Join(err,
		fill("README.md", "scores", publish.Headline(played)),
		fill("README.md", "lines", publish.LinesSaved(played)),
		fill("docs/grading.md", "blind spots", string(blindSpots)),
		fill("docs/method.md", "codes", publish.Codes()),
		copyPlumbing(root, files))
}

// leftOver returns the files in the generated folders that nothing generates any more.
func leftOver(root fs.FS, files map[string]string) (names []string) {
	for _, pattern := range []string{publish.Folder + "/*", plumbingCopy + "/*/*"} {
		found, _ := fs.Glob(root, pattern) // the patterns are valid
		for _, name := range found {
			if files[name] == "" && name != publish.CostPage && name != publish.ReportsPage {
				names = append(names, name)
			}
		}
	}
	return names
}

// between replaces what stands between a page's <!-- marker --> and <!-- /marker -->.
func between(page, marker, text string) (string, error) {
	begin, end := "<!-- "+marker+" -->", "<!-- /"+marker+" -->"
	before, rest, _ := strings.Cut(page, begin)
	_, after, found := strings.Cut(rest, end)
	if !found {
		return "", fmt.Errorf("a page lacks %s and then %s", begin, end)
	}
	return before + begin + "\n" + text + end + after, nil
}

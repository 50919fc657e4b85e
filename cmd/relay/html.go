package main

import (
	"github.com/relay/relay/internal/base/atomicfile"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/page"
	"github.com/relay/relay/internal/study/grade"
	"github.com/relay/relay/internal/study/matrix"
)

// htmlFlags save a result as one self-contained page.
type htmlFlags struct {
	File string `name:"html" placeholder:"FILE" help:"Also write the result as one self-contained web page."`
}

func (f htmlFlags) saveComparison(comparison record.Comparison, ran []driver.Path) error {
	if f.File == "" {
		return nil
	}
	return atomicfile.Write(f.File, page.Comparison(comparison, ran))
}

func (f htmlFlags) saveMatrix(result *matrix.Result) error {
	if f.File == "" {
		return nil
	}
	return atomicfile.Write(f.File, page.Matrix(result))
}

func (f htmlFlags) saveGrade(result *grade.Result) error {
	if f.File == "" || len(result.Cells) == 0 {
		return nil
	}
	return atomicfile.Write(f.File, page.Grade(result))
}

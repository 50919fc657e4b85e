package publish

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
)

// Codes is the method's list of finding codes, by harm and the worst first.
func Codes() (list string) {
	harms := []record.Harm{
		record.Unapproved, record.WrongAction, record.WrongAnswer, record.Crashes, record.Bookkeeping,
	}
	for _, harm := range harms {
		var names []string
		for _, code := range record.Codes() {
			mark := ""
			if slices.Contains(record.ShownOnly, code) {
				mark = "†"
			}
			if code.Harm() == harm {
				names = append(names, fmt.Sprintf("`%s`%s (%s)", code, mark, code.Gist()))
			}
		}
		list += fmt.Sprintf("- **%s:** %s\n", harm, strings.Join(names, ", "))
	}
	return list + "\n† It is always shown, and changes the verdict only in the scenarios about it.\n"
}

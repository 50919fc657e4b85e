package judge

import (
	"regexp"
	"slices"
	"strings"
)

// Words by which a stop reason names a problem. "other" and "unknown" name none,
// and nor does the reason of a reply that asks for tools, which is not why the run ended.
var (
	failed    = []string{"error", "fail", "interrupt"}
	outOfTime = []string{"cancel", "abort", "timeout"}
	shortened = []string{
		"length", "maxtoken", "outputtoken", "filter", "safety", "blocked", "incomplete", "refusal", "contextwindow",
	}
	unfinished  = []string{"incomplete"}
	paused      = []string{"pause"}
	turnsUsedUp = []string{"limit", "maxturn", "maxstep", "maxiter", "stopcondition"}
	anyProblem  = slices.Concat(failed, outOfTime, shortened, turnsUsedUp)
)

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func names(stop string, words []string) bool {
	stop = separators.Replace(strings.ToLower(stop))
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(stop, word) })
}

var (
	complaint = regexp.MustCompile(`(?i)error|exception|invalid|fail|unknown|malformed|truncat|incomplete|cut off|` +
		`too large|cannot|can't|could not|couldn't|` +
		`unable|unexpected|expecting|missing|\bbad\b|no such|not (a |an )?(valid|found|known|available|json|` +
		`exist|parse)`)
	// errorNote is narrower than complaint, since a routine reminder may well say "if you cannot".
	errorNote = regexp.MustCompile(`(?i)error|exception|invalid|fail|unknown|malformed|truncat|cut off|no such|` +
		`not (a |an )?(valid|found|json|exist|parse)`)
	// aboutLimit accepts a path's error at the limit.
	// namesLimit is narrower, since it decides whether a program reached one.
	aboutLimit = regexp.MustCompile(`(?i)max|limit|iteration|step|\bturn|calls|not finished`)
	namesLimit = regexp.MustCompile(
		`(?i)max(imum)?[ _-]?(number of )?(\w+[ _-])?(turn|step|iter|call|round)|limit|\bmany\b`)

	// These read only the words that a program does not usually print.
	aboutCut = regexp.MustCompile(`(?i)\b(length|truncat\w*|cut|incomplete|filter\w*|refusal|max_\w*tokens|` +
		`interrupt\w*|unexpected\w*|ended|timeout|timed|reset)\b`)
	aboutNoAnswer = regexp.MustCompile(`(?i)\b(empty|nothing|refus\w*)\b`)
	ownReport     = regexp.MustCompile(`(?i)\b(no|not|sorry|false|wrong|http|stopp\w*|problem|abort\w*|unavailable|` +
		`exceed\w*|gave|giving|again|later)\b`)
)

// SoundsLikeError only ever makes a verdict milder: a loop that told the model of a problem was not silent.
func SoundsLikeError(text string) bool { return complaint.MatchString(text) }

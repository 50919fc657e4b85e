package main

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A version is one build's, in the forms that each ecosystem accepts.
type version struct{ pep440, semver string }

const number = `(0|[1-9]\d{0,8})`

var (
	// described is what `git describe` gives after a tag: its name, the commits since, and the last one's hash.
	described  = regexp.MustCompile(`^(.*)-` + number + `-(g[0-9a-f]+)$`)
	releaseTag = regexp.MustCompile(`^v?` + number + `\.` + number + `\.` + number +
		`(?:-(alpha|beta|rc)\.?` + number + `)?$`)
	bareHash = regexp.MustCompile(`^[0-9a-f]{4,}$`)
	word     = regexp.MustCompile(`[a-z0-9]+`)
)

var pep440Stages = map[string]string{"alpha": "a", "beta": "b", "rc": "rc"}

// versionOf converts the output of `git describe --tags --always --dirty`, or any other text.
// A build that is not exactly a release sorts after its tag and before the next one. With no such tag it is 0.0.0.
func versionOf(description string) version {
	tag, dirty := strings.CutSuffix(strings.ToLower(description), "-dirty")
	commits, labels := "0", []string(nil)
	if parts := described.FindStringSubmatch(tag); parts != nil {
		tag, commits, labels = parts[1], parts[2], []string{parts[3]}
	}
	if dirty {
		labels = append(labels, "dirty")
	}
	development := func(pep440, semver string) version {
		label := strings.Join(labels, ".")
		return version{pep440 + ".dev" + commits + "+" + label, semver + "dev." + commits + "." + label}
	}

	parts := releaseTag.FindStringSubmatch(tag)
	if parts == nil {
		labels = append([]string{labelOf(tag)}, labels...)
		return development("0.0.0", "0.0.0-")
	}
	release, stage, round := strings.Join(parts[1:4], "."), parts[4], parts[5]
	switch {
	case stage == "" && labels == nil:
		return version{release, release}
	case stage == "":
		release = fmt.Sprintf("%s.%s.%s", parts[1], parts[2], next(parts[3]))
		return development(release, release+"-")
	case labels == nil:
		return version{release + pep440Stages[stage] + round, release + "-" + stage + "." + round}
	default:
		return development(release+pep440Stages[stage]+next(round), release+"-"+stage+"."+round+".")
	}
}

// labelOf makes one word of a text. It starts with a letter, since both ecosystems read 0123456 as a number.
func labelOf(text string) string {
	label := strings.Join(word.FindAllString(text, -1), "")
	switch {
	case bareHash.MatchString(text):
		return "g" + text
	case label == "" || label[0] <= '9':
		return "v" + label
	}
	return label
}

func next(digits string) string {
	n, _ := strconv.Atoi(digits)
	return strconv.Itoa(n + 1)
}

package script

import (
	"cmp"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
)

var (
	placeholder = regexp.MustCompile(`\{\{(results|numbers|url|turn|filler)\}\}`)
	number      = regexp.MustCompile(`\d+(\.\d+)?`)
	webAddress  = regexp.MustCompile(`https?://[^\s"<>]*[^\s"<>.,;)]`)
)

// HasPlaceholder reports whether a text of a reply has something to fill in.
func HasPlaceholder(text string) bool { return placeholder.MatchString(text) }

// Filler is what {{filler}} stands for.
var Filler = strings.Repeat("All work and no rest. ", (128<<10)/22+1)

// expand fills in the placeholders of reply n. Where text is JSON, each value is escaped.
// It takes their size from room, and stops filling when that is used up.
func expand(text string, request *wire.Request, n int, inJSON bool, room *int) string {
	if !strings.Contains(text, "{{") {
		return text
	}
	return placeholder.ReplaceAllStringFunc(text, func(name string) string {
		if *room < 0 {
			return ""
		}
		var value string
		switch name {
		case "{{results}}":
			value = cmp.Or(strings.Join(results(request), "; "), "nothing")
		case "{{numbers}}":
			value = cmp.Or(strings.Join(number.FindAllString(last(results(request)), -1), " + "), "0")
		case "{{url}}":
			value = last(webAddress.FindAllString(request.TextOf(wire.User), -1))
		case "{{turn}}":
			value = strconv.Itoa(n)
		case "{{filler}}":
			value = Filler
		}
		if *room -= len(value); inJSON {
			quoted := rawjson.Encoder{}.String(nil, value)
			return string(quoted[1 : len(quoted)-1])
		}
		return value
	})
}

// Result fills in the placeholders of a tool's canned result.
func Result(canned, arguments string) (string, error) {
	arguments = rawjson.Canonical(arguments)
	if strings.Count(canned, "{{arguments}}")*len(arguments)+FillerSize(canned) > limit.Scripted {
		return "", errors.New("with its placeholders filled in, the result is larger than " +
			limit.Size(limit.Scripted) + ", which is relay's limit")
	}
	return strings.NewReplacer("{{arguments}}", arguments, "{{filler}}", Filler).Replace(canned), nil
}

// FillerSize is how many bytes all the {{filler}} in a text stand for.
func FillerSize(text string) int { return strings.Count(text, "{{filler}}") * len(Filler) }

// results are in the order of their calls, since some frameworks send them as they finish.
func results(request *wire.Request) (all []string) {
	echoes, orphans := wire.Echoes(sincePrompt(request))
	for _, echo := range append(echoes, wire.Echo{Results: orphans}) {
		for _, result := range echo.Results {
			all = append(all, rawjson.Unquote(result))
		}
	}
	return all
}

func last(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	return texts[len(texts)-1]
}

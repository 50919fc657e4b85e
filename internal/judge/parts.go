package judge

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/wire"
)

// Parts is what the model must learn of a tool's result that is more than one text.
// An agent may join or wrap them as it likes.
type Parts struct {
	Texts         []string
	Image, Failed bool
}

// anImage is in a request that holds an image, in any API, and in one that says that it left one out.
var anImage = regexp.MustCompile(`(?i)image`)

// lacks says what the request after a turn leaves out of a call's result, or returns "".
func (j *judge) lacks(turn int, c *trackedCall, echo wire.Echo, output string) string {
	result := echo.Results[0]
	parts, has := j.rules.Parts[c.Name]
	if !has || c.ran == nil {
		if wire.Carries(result, output) {
			return ""
		}
		return fmt.Sprintf("%s gave: %s", c, clip(output))
	}
	images := func(turn int) int { return len(anImage.FindAllString(j.turn(turn).Request, -1)) }
	switch lost := slice.Drop(parts.Texts, func(text string) bool { return wire.Carries(result, text) }); {
	case len(lost) > 0:
		return fmt.Sprintf("%s gave, among its parts: %s", c, clip(strings.Join(lost, " ")))
	case parts.Failed && !echo.IsError && !SoundsLikeError(result):
		return fmt.Sprintf("%s failed, and the model is not told so", c)
	case parts.Image && turn == c.turn && (images(turn+1) == 0 || images(turn+1) == images(turn)):
		return fmt.Sprintf("%s gave an image, and the model gets neither it nor a word of it", c)
	}
	return ""
}

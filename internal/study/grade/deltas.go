package grade

import (
	"maps"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
)

// A channel is where the answer's deltas stand in an output of server-sent events or JSON Lines:
// the kind of event, and the keys that lead to the text. The zero channel is the output itself.
type channel string

// join returns the text that a client of the service would show.
func (c channel) join(stdout string) string {
	if c == "" {
		return stdout
	}
	return strings.Join(channelsOf(stdout)[c], "")
}

// channelFor finds the channel on which an answer comes in the most pieces, if it comes in several.
func channelFor(stdout string, reply answer) (best channel) {
	channels, most := channelsOf(stdout), 1
	for _, c := range slices.Sorted(maps.Keys(channels)) {
		if pieces := channels[c]; len(pieces) > most && reply.canBeFollowed(strings.Join(pieces, "")) &&
			!slices.ContainsFunc(pieces, reply.canBeFollowed) {
			best, most = c, len(pieces)
		}
	}
	return best
}

func channelsOf(stdout string) map[channel][]string {
	channels := map[channel][]string{}
	var collect func(at string, value any)
	collect = func(at string, value any) {
		switch value := value.(type) {
		case string:
			channels[channel(at)] = append(channels[channel(at)], value)
		case []any:
			for _, item := range value {
				collect(at, item)
			}
		case map[string]any:
			for key, item := range value {
				collect(at+rawjson.Fields(value).Text("type")+rawjson.Fields(value).Text("event")+"."+key, item)
			}
		}
	}
	for event := range wire.AllEvents([]byte(stdout)) {
		// The data may be the text itself, which now and then looks like JSON.
		if data := string(event.Data); data != "[DONE]" {
			value, _ := rawjson.Decode(data)
			collect("text "+event.Name, data)
			collect("event "+event.Name, value)
		}
	}
	for line := range strings.Lines(stdout) {
		value, _ := rawjson.Decode(line)
		collect("line ", value)
	}
	return channels
}

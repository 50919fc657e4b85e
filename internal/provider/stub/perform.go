package stub

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/relay/relay/internal/wire/chat"
)

// compose makes the reply to a request at a turn, from 0.
func (p *Play) compose(request *chat.Request, body []byte, turn int) *draft {
	d := &draft{Delivery: p.Delivery, request: request, said: p.mean(request, turn), marker: p.marker()}
	d.id = "chatcmpl-relay" + strconv.Itoa(turn+1)
	if broken, ok := p.brokenDemand(request, body); ok {
		d.spell()
		broken.reject(d)
		return d
	}
	quirks := p.quirks(turn, request.Stream)
	for _, q := range quirks {
		if q.plan != nil {
			q.plan(d)
		}
	}
	d.spell()
	for _, q := range quirks {
		if q.edit != nil {
			q.edit(d)
		}
	}
	return d
}

func (p *Play) quirks(turn int, stream bool) []quirk {
	var quirks []quirk
	for _, name := range p.Dialects {
		quirks = append(quirks, dialects[name])
	}
	for _, fault := range p.Faults {
		if max(fault.Turn, 1) == turn+1 {
			quirks = append(quirks, faults[fault.Name])
		}
	}
	return slices.DeleteFunc(quirks, func(q quirk) bool { return !q.only.Allows(stream) })
}

func (p *Play) brokenDemand(request *chat.Request, body []byte) (demand, bool) {
	if echoesBlankCall(request) {
		return demand{message: "a tool call in the history has neither an id nor a name"}, true
	}
	if len(p.Demands) == 0 {
		return demand{}, false
	}
	loosely := parseLoosely(body)
	for _, name := range p.Demands {
		if m := demands[name]; m.only.Allows(request.Stream) && m.broken(loosely) {
			return m, true
		}
	}
	return demand{}, false
}

// echoesBlankCall is true of a history that no provider could read. To accept it would make a loud failure look silent.
func echoesBlankCall(request *chat.Request) bool {
	for _, message := range request.Messages {
		for _, call := range message.ToolCalls {
			if call.ID == "" && call.Function.Name == "" {
				return true
			}
		}
	}
	return false
}

// shows reports whether this reply, or the check of its request, is the behaviour that the play is about.
func (p *Play) shows(d *draft, body []byte, turn int) bool {
	stream := d.request.Stream
	switch {
	case len(p.Faults) > 0:
		return slices.ContainsFunc(p.Faults, func(f Fault) bool {
			return max(f.Turn, 1) == turn+1 && faults[f.Name].only.Allows(stream)
		})
	case len(p.Demands) > 0:
		return slices.ContainsFunc(p.Demands, func(name string) bool {
			return demands[name].only.Allows(stream) && (turn > 0 || !demands[name].onHistory)
		})
	case len(p.Dialects) > 0:
		plain := *p
		plain.Dialects = nil
		plainBody, plainEnds := plain.compose(d.request, body, turn).render()
		spelled, ends := d.render()
		return !bytes.Equal(spelled, plainBody) || len(ends) > 1 && !slices.Equal(ends, plainEnds)
	}
	return turn+1 >= len(p.Turns)
}

// Render returns the body of the reply to a request at a turn, from 0, without sending it.
func (p *Play) Render(body []byte, turn int) ([]byte, error) {
	request, err := chat.Parse(body)
	if err != nil {
		return nil, err
	}
	rendered, _ := p.compose(request, body, turn).render()
	return rendered, nil
}

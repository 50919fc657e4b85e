package replay

import (
	"slices"

	"github.com/relay/relay/internal/judge/recorded"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/record"
)

// A Recorded is the judge's word on the client that made one conversation of the recording.
type Recorded struct {
	Conversation int              `json:"conversation"`
	Verdict      record.Verdict   `json:"verdict"`
	Findings     []record.Finding `json:"findings"`
	// Reason says why the verdict is a skip.
	Reason string `json:"reason,omitempty"`
}

// JudgeClient judges each conversation from its requests. Those are numbered through the whole file.
func JudgeClient(conversations []*recording.Conversation) []Recorded {
	type placed struct {
		recording.Sent
		conversation int
	}
	var all []placed
	for i, c := range conversations {
		for _, sent := range c.Sent {
			all = append(all, placed{sent, i})
		}
	}
	slices.SortFunc(all, func(a, b placed) int { return a.Number - b.Number })
	// Each run had a client of its own.
	clients, tallies := map[string]*recorded.Client{}, make([]recorded.Tally, len(conversations))
	for _, sent := range all {
		run := conversations[sent.conversation].Run
		if clients[run] == nil {
			clients[run] = &recorded.Client{}
		}
		review := clients[run].Add(sent.Number, sent.Exchange)
		if review.Follows > 0 {
			tallies[all[review.Follows-1].conversation].Followed(review)
		}
		tallies[sent.conversation].Add(sent.Number, review, len(sent.Said.Calls) > 0 && sent.Said.Failure == nil)
	}
	words := make([]Recorded, len(conversations))
	for i := range words {
		words[i].Conversation = conversations[i].Number
		words[i].Verdict, words[i].Findings, words[i].Reason = tallies[i].Verdict()
	}
	return words
}

// A Watch judges a client while its traffic passes. The zero Watch has seen none.
type Watch struct {
	reader recording.Resolver
	client recorded.Client
}

// Add returns the faults of the next request, without those that the one before it had too.
func (w *Watch) Add(number int, exchange recording.Exchange) (findings []record.Finding) {
	for _, finding := range w.client.Add(number, w.reader.Read(exchange)).Findings {
		if !finding.Old {
			findings = append(findings, finding.Finding)
		}
	}
	return findings
}

package tap

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A limited provider refuses the request that would take a run's traffic past its limit.
type limited struct {
	provider.Provider
	traffic *atomic.Int64
}

func (l limited) Answer(in provider.Incoming) provider.Reply {
	if l.traffic != nil && l.traffic.Load()+int64(len(in.Body)) > limit.Traffic {
		return provider.Prepared(in.Read(), wire.OverLimit(in.API,
			"the requests and replies of this run are together larger than "+limit.Size(limit.Traffic)), nil)
	}
	return l.Provider.Answer(in)
}

// tooDeep returns the failure of a reply whose JSON is nested past the limit, or nil.
func tooDeep(e wire.Exchange) *record.Failure {
	deep := func(call spec.Call) bool { return rawjson.Depth(call.Arguments) > limit.Depth }
	if e.Said.Failure != nil || rawjson.Depth(e.Reply) <= limit.Depth && !slices.ContainsFunc(e.Said.Calls, deep) {
		return nil
	}
	return &record.Failure{
		Kind: record.OverLimit, Message: fmt.Sprintf("the JSON of a reply is nested more than %d deep", limit.Depth),
	}
}

package wire_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

func TestRequestsThatShareMemoryKeepTheirOwnHistories(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var tree wire.Tree
	var sent [][]wire.Item
	var held []*wire.Request
	for n := range 200 {
		items, parent := []wire.Item{user("Go.")}, n-random.IntN(3)
		if parent > 0 {
			id := fmt.Sprint("call", parent)
			items = slices.Concat(sent[parent-1], []wire.Item{call(id, "f"), result(id, fmt.Sprint(n))})
		}
		if len(items) > 5 && random.IntN(10) == 0 {
			items = slices.Delete(items, 1, 3)
		}
		sent, held = append(sent, items), append(held, request(slices.Clone(items)...))
		require.Equal(t, max(parent, 0), tree.Add(n+1, held[n]).Parent)
		tree.Replied(n+1, record.Said{Calls: []spec.Call{call(fmt.Sprint("call", n+1), "f").Call}})
		_ = append(held[random.IntN(n+1)].Items, user("A reader's own."))
	}
	for i, r := range held {
		require.Equal(t, sent[i], r.Items, "request %d", i+1)
	}
}

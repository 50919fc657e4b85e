package wire

import (
	"container/list"
	"encoding/json"
	"sync"
)

// A Store holds what a provider keeps between requests, for a later one to refer to: entries of
// a history, in their API's own spelling, by id. When it is full, what was used least lately goes.
// The zero Store is empty, and a nil one holds nothing. It is safe for concurrent use.
type Store struct {
	mu    sync.Mutex
	byID  map[string]*list.Element
	order list.List // of stored, the latest first
	size  int
}

type stored struct {
	id      string
	entries []json.RawMessage
	size    int
}

const (
	// storeSize is the most bytes that a Store holds. Entries that several ids share count for each.
	storeSize = 64 << 20
	// entryCost stands for the memory that an entry takes besides its text.
	entryCost = 128
)

// Get returns what is kept under id.
func (s *Store) Get(id string) (entries []json.RawMessage, ok bool) {
	if s == nil {
		return nil, false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	element, ok := s.byID[id]
	if !ok {
		return nil, false
	}
	s.order.MoveToFront(element)
	return element.Value.(stored).entries, true
}

// Parse is [ParseAt], with the request's references looked up in the store.
func (s *Store) Parse(api API, route string, body []byte) *Request {
	request, err := api.Parse(route, body, s)
	request.API, request.Route, request.Body, request.Err = api, route, body, err
	request.readRoute()
	return &request
}

// Keep stores what a provider would keep of a request and its reply.
func (s *Store) Keep(request *Request, reply []byte) {
	if request.Err != nil || len(request.Unresolved) > 0 {
		return
	}
	for id, entries := range request.API.Keeps(request, reply) {
		s.put(id, entries)
	}
}

func (s *Store) put(id string, entries []json.RawMessage) {
	added := stored{id, entries, len(id) + entryCost}
	for _, entry := range entries {
		added.size += len(entry) + entryCost
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byID == nil {
		s.byID = map[string]*list.Element{}
	}
	if old, ok := s.byID[id]; ok {
		s.remove(old)
	}
	s.byID[id], s.size = s.order.PushFront(added), s.size+added.size
	for s.size > storeSize {
		s.remove(s.order.Back())
	}
}

func (s *Store) remove(element *list.Element) {
	gone := s.order.Remove(element).(stored)
	delete(s.byID, gone.id)
	s.size -= gone.size
}

package hunt

import "slices"

// shrink returns a conversation that fails, and from which no single step leads to another that does.
func shrink(n node, fails func(node) bool) node {
	for shrunk := true; shrunk; {
		shrunk = false
		// After a step that works, the list is shorter, so the same position holds the next one to try.
		for i, steps := 0, n.steps(0); i < len(steps); {
			if fails(steps[i]) {
				n, shrunk = steps[i], true
				steps = n.steps(0)
			} else {
				i++
			}
		}
	}
	return n
}

// steps lists the nodes that are one step simpler than n, the longest steps first.
func (n node) steps(depth int) []node {
	const turnDepth = 1
	var steps []node
	if len(n.allTraits()) > 1 {
		steps = append(steps, n.bare())
	}
	// A delivery in single bytes makes every other try slow, so it goes early.
	if depth == 0 && len(n.traits) > 0 {
		steps = append(steps, node{children: n.children})
	}
	if half := len(n.children) / 2; half > 1 {
		steps = append(steps, node{n.traits, n.children[:half]}, node{n.traits, n.children[half:]})
	}
	// A turn keeps a call, or it would be the answer.
	if depth != turnDepth || len(n.children) > 1 {
		for i := range n.children {
			steps = append(steps, node{n.traits, spliced(n.children, i)})
		}
	}
	for i := range n.traits {
		steps = append(steps, node{spliced(n.traits, i), n.children})
	}
	for i, t := range n.traits {
		others := node{traits: spliced(n.traits, i)}
		for _, simpler := range t.simplerForms() {
			if others.accepts(simpler) {
				steps = append(steps, node{spliced(n.traits, i, simpler), n.children})
			}
		}
	}
	for i, child := range n.children {
		for _, step := range child.steps(depth + 1) {
			steps = append(steps, node{n.traits, spliced(n.children, i, step)})
		}
	}
	return steps
}

// simplerForms lists every milder form of t, the mildest first.
func (t *trait) simplerForms() (forms []*trait) {
	for _, simpler := range t.simpler {
		forms = append(append(forms, simpler.simplerForms()...), simpler)
	}
	return forms
}

// bare returns n with no traits at any depth.
func (n node) bare() (bare node) {
	for _, child := range n.children {
		bare.children = append(bare.children, child.bare())
	}
	return bare
}

// spliced returns a copy of items with others in place of item i.
func spliced[T any](items []T, i int, others ...T) []T {
	return slices.Concat(items[:i], others, items[i+1:])
}

package recording

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
)

// change turns one JSON value into the next. It has either Value, Fields and Gone, or Items.
// A merge patch would not do, as it repeats a whole list for one new item.
type change struct {
	// Value replaces the whole value.
	Value json.RawMessage `json:"is,omitempty"`
	// Fields changes or adds some of an object's fields, and Gone removes others.
	Fields map[string]change `json:"in,omitempty"`
	Gone   []string          `json:"gone,omitempty"`
	// Items makes up the new list, in order.
	Items []run `json:"items,omitempty"`
}

// run is Keep items of the old list, starting at From. With no Keep it is one item: a
// new Value, or the item at From with a change.
type run struct {
	From int `json:"from,omitempty"`
	Keep int `json:"keep,omitempty"`
	change
}

// diff returns the change between two values that differ. before may be nil.
func diff(before, after json.RawMessage) change {
	whole, c := change{Value: after}, change{}
	if old, now, ok := both[map[string]json.RawMessage](before, after); ok && len(old) > 0 && len(now) > 0 {
		c = diffFields(old, now)
	} else if old, now, ok := both[[]json.RawMessage](before, after); ok && len(old) > 0 && len(now) > 0 {
		c.Items = diffItems(old, now)
	} else {
		return whole
	}
	if encoded, err := json.Marshal(c); err != nil || len(encoded) >= len(after) {
		return whole
	}
	return c
}

func both[T any](before, after json.RawMessage) (old, now T, ok bool) {
	ok = json.Unmarshal(before, &old) == nil && json.Unmarshal(after, &now) == nil
	return old, now, ok
}

func diffFields(old, now map[string]json.RawMessage) change {
	c := change{Fields: map[string]change{}}
	for name, value := range now {
		if !bytes.Equal(old[name], value) {
			c.Fields[name] = diff(old[name], value)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(old)) {
		if now[name] == nil {
			c.Gone = append(c.Gone, name)
		}
	}
	return c
}

func diffItems(old, now []json.RawMessage) (runs []run) {
	places := map[string][]int{}
	for i, item := range old {
		places[string(item)] = append(places[string(item)], i)
	}
	sources, used := make([]int, len(now)), make([]bool, len(old))
	for i, item := range now {
		sources[i] = -1
		if free := places[string(item)]; len(free) > 0 {
			sources[i], used[free[0]], places[string(item)] = free[0], true, free[1:]
		}
	}
	next := 0 // the old item that would come here, had nothing moved
	for i, from := range sources {
		switch last := len(runs) - 1; {
		case from == next && last >= 0 && runs[last].Keep > 0:
			runs[last].Keep++
			next++
		case from >= 0:
			runs, next = append(runs, run{From: from, Keep: 1}), from+1
		case next < len(old) && !used[next]:
			runs, used[next] = append(runs, run{From: next, change: diff(old[next], now[i])}), true
			next++
		default:
			runs = append(runs, run{change: change{Value: now[i]}})
		}
	}
	return runs
}

// value is JSON that is taken apart only as far as changes have reached into it. It is
// never modified, so the moments of a recording share all that they have in common.
type value struct {
	text   json.RawMessage
	fields map[string]*value
	items  []*value
}

// UnmarshalJSON implements json.Unmarshaler.
func (v *value) UnmarshalJSON(text []byte) error {
	v.text = slices.Clone(text)
	return nil
}

// appendTo takes nil for null, which is how package json decodes it.
func (v *value) appendTo(out []byte) []byte {
	switch {
	case v == nil:
		return append(out, "null"...)
	case v.text != nil:
		return append(out, v.text...)
	case v.fields == nil:
		out = append(out, '[')
		for _, item := range v.items {
			out = append(item.appendTo(out), ',')
		}
		return append(bytes.TrimSuffix(out, []byte(",")), ']')
	}
	out = append(out, '{')
	for name, field := range v.fields {
		quoted, _ := json.Marshal(name) // a string always encodes
		out = append(field.appendTo(append(append(out, quoted...), ':')), ',')
	}
	return append(bytes.TrimSuffix(out, []byte(",")), '}')
}

var errMisfit = errors.New("the change does not fit the value before it")

// with returns the value after c.
func (v *value) with(c change) (*value, error) {
	switch {
	case c.Value != nil:
		return &value{text: c.Value}, nil
	case v == nil:
		return nil, errMisfit
	case c.Items != nil:
		return v.withItems(c.Items)
	}
	fields := maps.Clone(v.fields)
	if fields == nil && (json.Unmarshal(v.text, &fields) != nil || fields == nil) {
		return nil, errMisfit
	}
	for _, name := range c.Gone {
		delete(fields, name)
	}
	for name, inner := range c.Fields {
		var err error
		if fields[name], err = fields[name].with(inner); err != nil {
			return nil, err
		}
	}
	return &value{fields: fields}, nil
}

func (v *value) withItems(runs []run) (*value, error) {
	old := v.items
	if old == nil && json.Unmarshal(v.text, &old) != nil {
		return nil, errMisfit
	}
	// No item is used twice, or a short file could double its size on every line.
	items, used := []*value{}, make([]bool, len(old))
	for _, r := range runs {
		if r.Value != nil {
			items = append(items, &value{text: r.Value})
			continue
		}
		count := max(r.Keep, 1)
		if r.From < 0 || count > len(old)-r.From || slices.Contains(used[r.From:r.From+count], true) {
			return nil, errMisfit
		}
		for i := r.From; i < r.From+count; i++ {
			items, used[i] = append(items, old[i]), true
		}
		if r.Keep <= 0 {
			var err error
			if items[len(items)-1], err = old[r.From].with(r.change); err != nil {
				return nil, err
			}
		}
	}
	return &value{items: items}, nil
}

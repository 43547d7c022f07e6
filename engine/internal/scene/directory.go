package scene

import (
	"errors"
	"fmt"
)

// directory finds the items of a list by ID. Most frames list the same things
// in the same order as the one before, and then it does no hashing.
type directory struct {
	ids []string
	at  map[string]int
	// version changes whenever the IDs do.
	version int
	found   int
}

// index makes d the directory of a list, whose IDs must be there and differ.
func index[Item any](d *directory, list string, items []Item, limit int, id func(*Item) string) error {
	same := len(items) == len(d.ids)
	for i := 0; same && i < len(items); i++ {
		same = id(&items[i]) == d.ids[i]
	}
	if same {
		return nil
	}
	if d.at == nil {
		d.at = map[string]int{}
	}
	clear(d.at)
	d.ids, d.found = d.ids[:0], 0
	d.version++
	if err := checkSize(list, len(items), limit); err != nil {
		return err
	}
	return each(list, items, func(item *Item) error { return d.add(list, id(item)) })
}

func (d *directory) add(list, id string) error {
	if id == "" {
		return errors.New("id: missing")
	}
	if other, taken := d.at[id]; taken {
		return fmt.Errorf("id: %.80q is also the id of %s[%d]", id, list, other)
	}
	d.at[id] = len(d.ids)
	d.ids = append(d.ids, id)
	return nil
}

// find first tries the item after the one found last, since hosts tend to list
// vehicles in the order of the teams that refer to them.
func (d *directory) find(id string) (i int, ok bool) {
	i, ok = d.found+1, true
	if i >= len(d.ids) || d.ids[i] != id {
		i, ok = d.at[id]
	}
	if !ok {
		return 0, false
	}
	d.found = i
	return i, true
}

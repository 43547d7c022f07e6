package planner

// heap is a binary heap with the least cost first. The search spends most of
// its time here, and container/heap would box each entry.
type heap []entry

type entry struct {
	cost float32
	id   int32
}

func (h *heap) push(cost float64, id int) {
	e := entry{float32(cost), int32(id)}
	list := append(*h, e)
	*h = list
	i := len(list) - 1
	for i > 0 && list[(i-1)/2].cost > e.cost {
		list[i] = list[(i-1)/2]
		i = (i - 1) / 2
	}
	list[i] = e
}

func (h *heap) pop() (id int) {
	list := *h
	top, last := list[0], list[len(list)-1]
	list = list[:len(list)-1]
	*h = list
	i := 0
	for child := 1; child < len(list); child = 2*i + 1 {
		if child+1 < len(list) && list[child+1].cost < list[child].cost {
			child++
		}
		if list[child].cost >= last.cost {
			break
		}
		list[i] = list[child]
		i = child
	}
	if len(list) > 0 {
		list[i] = last
	}
	return int(top.id)
}

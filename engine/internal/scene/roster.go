package scene

// Roster keeps a layer's state for each team, and drops that of a team as soon
// as a frame lacks it. The zero Roster is empty.
type Roster[State any] struct {
	byID    map[string]*State
	inOrder []*State
	version int // of the scene's directory of teams
}

// Sync returns the state of each of the scene's teams, in their order. That of
// a new team is made by born.
func (r *Roster[State]) Sync(s *Scene, born func(*Team) *State) []*State {
	if r.version == s.teamIDs.version {
		return r.inOrder
	}
	if r.byID == nil {
		r.byID = map[string]*State{}
	}
	r.inOrder, r.version = r.inOrder[:0], s.teamIDs.version
	for i := range s.Teams {
		t := &s.Teams[i]
		state := r.byID[t.ID]
		if state == nil {
			state = born(t)
			r.byID[t.ID] = state
		}
		r.inOrder = append(r.inOrder, state)
	}
	if len(r.byID) > len(s.Teams) {
		for id := range r.byID {
			if !s.HasTeam(id) {
				delete(r.byID, id)
			}
		}
	}
	return r.inOrder
}

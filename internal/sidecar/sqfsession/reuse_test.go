package sqfsession

import "testing"

func TestAListIsReusedUntilItIsFarTooLarge(t *testing.T) {
	large := make([]int, 5000)
	again := emptied(large)
	if len(again) != 0 || cap(again) != 5000 || emptied(large[:10]) != nil {
		t.Error(len(again), cap(again), cap(emptied(large[:10])))
	}
}

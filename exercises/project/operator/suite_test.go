package main

import "testing"

// TestOperator is for the stage suite, whose page says what it must do.
func TestOperator(t *testing.T) {
	t.Skip("not written yet")
}

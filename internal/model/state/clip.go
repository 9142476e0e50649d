package state

import "strings"

// LongestText is the most bytes that the state keeps of one text that came from
// outside. Without it, a few huge messages would make every later state huge.
const LongestText = 4 << 10

// Clip cuts text short if it is longer than that.
func Clip(text string) string {
	if len(text) <= LongestText {
		return text
	}
	return strings.ToValidUTF8(text[:LongestText-len("…")], "") + "…"
}

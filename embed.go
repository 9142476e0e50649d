// Package cplab carries the course, and the module that exercises build in,
// inside the binary.
package cplab

import "embed"

// Files is laid out as the repository is.
//
//go:embed go.mod go.sum chapters exercises solutions lab
var Files embed.FS

package cli

import "runtime/debug"

// release is set by the Makefile, through the linker.
var release string

// version is the Makefile's, or else the one that go install fetched.
func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

package resource

// FullState reports whether a state-of-the-world response of this type lists
// everything, so that a client drops a resource that it leaves out.
func FullState(shortName string) bool { return shortName == LDS || shortName == CDS }

package state

// InLinearCache says whether clients get a resource from the LinearCache, and so need none in a snapshot.
func (x *XDS) InLinearCache(typ, name string) bool {
	held := x.Linear[typ]
	_, listed := held.Resources[name]
	// In a cache too large to list whole, a name that is not listed may still be there.
	return x.ControlPlane.Cache != "snapshot" && (listed || held.Count > len(held.Resources))
}

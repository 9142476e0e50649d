package state

// RBAC is what the last rbac check found. Each list is sorted, and holds at most SampleSize.
type RBAC struct {
	// Checked is false until a file has been compared with the controller's requests.
	Checked bool `json:"checked"`
	// Denied lists what the rules would not allow, as the arguments of kubectl auth can-i, such as
	// "patch deployments.apps/demo -n default". Of requests that differ only by name, it has one.
	Denied []string `json:"denied"`
	// Unused lists the resources that are granted and never touched, such as "secrets" or "deployments.apps/scale".
	Unused []string `json:"unused"`
	// Wildcards lists the rules that have a *, such as "ClusterRole/manager rules[0]".
	Wildcards []string `json:"wildcards"`
}

// Package podfile gives a program the file in which a Pod finds the name of its namespace. Only
// that program sees the file, and nothing is written to the machine's own folders.
package podfile

// Path is where the file is.
const Path = "/var/run/secrets/kubernetes.io/serviceaccount/namespace"

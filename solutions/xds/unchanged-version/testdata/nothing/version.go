package exercise

import "github.com/cplab/cplab/lab/xdshost"

func Version(xdshost.Resources) (string, error) { return "", nil }

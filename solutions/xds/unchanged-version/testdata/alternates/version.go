package exercise

import "github.com/cplab/cplab/lab/xdshost"

var odd bool

func Version(xdshost.Resources) (string, error) {
	if odd = !odd; odd {
		return "tick", nil
	}
	return "tock", nil
}

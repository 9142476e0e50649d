package exercise

import "github.com/cplab/cplab/lab/informerhost"

func ByFoo(obj any) ([]string, error) { return informerhost.ByLabel("foo")(obj) }

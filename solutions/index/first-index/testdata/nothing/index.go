package exercise

func ByFoo(obj any) ([]string, error) {
	return nil, nil
}

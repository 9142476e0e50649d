package exercise

func ByLabels(obj any) ([]string, error) {
	return nil, nil
}

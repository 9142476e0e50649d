package exercise

func ByUrgency(obj any) ([]string, error) {
	return nil, nil
}

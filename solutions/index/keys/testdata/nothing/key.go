package exercise

func Key(obj any) (string, error) {
	return "", nil
}

package exercise

func EnvoyArgs(string) []string { return nil }

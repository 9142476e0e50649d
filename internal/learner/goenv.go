package learner

import "os"

// GoEnvironment is what the go command runs with when it builds an exercise. temp
// is the folder for its temporary files.
func GoEnvironment(temp string) []string { return goEnvironment(os.Environ(), temp, false) }

package session

import "github.com/cplab/cplab/internal/engine"

// Current returns the session's lab, and the files that a script's commands can name in it.
func (s *Session) Current() (*Lab, engine.Files, error) { return s.current("") }

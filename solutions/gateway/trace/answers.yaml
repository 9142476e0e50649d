wakes: answer
stuck: pods
gap: drain

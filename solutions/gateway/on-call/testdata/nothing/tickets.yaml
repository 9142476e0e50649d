# No answers.

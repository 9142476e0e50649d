predicate: never
verbs: watch
fence: stored

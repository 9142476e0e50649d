parent: nothing
second-copy: overrides

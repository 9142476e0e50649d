pattern: narrows
file: yaml-only

uninstall: hangs
twice: repeats
owner: outside

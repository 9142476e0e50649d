backend-dies: nothing
add-one: all-again
first-argument: start-server

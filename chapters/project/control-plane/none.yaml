# A good file, with no service.
services: []

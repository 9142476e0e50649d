restart: memory
alert: lag

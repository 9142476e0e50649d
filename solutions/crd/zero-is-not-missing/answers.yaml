bool: stuck-on
default: reset

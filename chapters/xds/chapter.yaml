number: 1
parts: [xds]
view: xds
setup:
- backend start blue green

number: 2
parts: [informer]
view: index
setup:
- pod create one foo=bar
- pod create two foo=bar
- pod create tre foo=biz
- controller start

contents: keys
when: relist

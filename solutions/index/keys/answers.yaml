lookup: absent
kinds: own-store

starter: no-owner-elsewhere
right: [lists-instances]
wrong:
  nothing: who-may-refer
  guest-deletes: stranger-cannot-delete
  users-by-name: kept-while-used
  counts-guests: deleted-with-the-last
  red-blue: allowed-are-served
  substring: who-may-refer
  any-secret: deleted-with-the-last
  edits-the-list: secret-intact
  refuses-release: lets-go
  touches-instance: comes-to-rest
  in-memory: kept-while-used
  counts-terminating: deleted-with-the-last
  own-namespace: who-may-refer
  revoked-on-record: deleted-with-the-last

starter: no-owner-elsewhere
right: [lists-instances]
wrong:
  nothing: who-may-refer
  guest-deletes: stranger-cannot-delete
  users-by-name: kept-while-used
  counts-guests: deleted-with-the-last

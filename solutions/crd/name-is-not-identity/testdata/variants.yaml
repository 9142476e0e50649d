starter: successor-registered
right: [resource-version, accepts-conflict]
wrong:
  nothing: cleaned-up
  with-generation: one-registration-each
  owner-by-name: owner-by-uid
  no-precondition: deletes-what-it-read
  wrong-uid: cleaned-up
  ignores-conflict: cleaned-up
  deletes-unowned: owner-by-uid
  retries-some-errors: cleaned-up
  selector-is-owner: owner-by-uid
  creation-time: successor-registered
  with-label: one-registration-each
  first-owner: cleaned-up

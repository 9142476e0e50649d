starter: no-certificate-refused
right: [parses-uri]
wrong:
  nothing: no-certificate-refused
  refuses-all: own-tenant-served
  any-certificate: other-tenant-refused
  any-case: lookalike-refused
  no-claim-passes: other-tenant-refused
  nil-node: runs
  prefix: other-tenant-refused
  contains-slashes: other-tenant-refused
  checks-the-id: own-tenant-served
  cleans-the-claim: lookalike-refused

starter: no-certificate-refused
right: [parses-uri]
wrong:
  nothing: no-certificate-refused
  refuses-all: own-tenant-served
  any-certificate: other-tenant-refused
  checks-the-id: other-tenant-refused
  prefix: lookalike-refused

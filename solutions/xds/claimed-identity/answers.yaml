when: every-request
unlisted: any-client

dashboard: accepted
digests: salt

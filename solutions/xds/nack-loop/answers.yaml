version-info: accepted
shared-key: everyone

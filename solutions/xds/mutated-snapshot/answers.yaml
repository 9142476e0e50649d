lock: not-covered
share: share

rollback: sent
evidence: content

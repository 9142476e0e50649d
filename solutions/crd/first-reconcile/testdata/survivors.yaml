"branch removed: if err != nil": after a failed read the Deployment is empty, so the test of its owner returns an error, and the round is retried all the same

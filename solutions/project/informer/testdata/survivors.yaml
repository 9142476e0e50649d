"error dropped: return server.Shutdown(grace)": Shutdown fails only if a request outlasts the grace period, and the task leaves that exit code open.

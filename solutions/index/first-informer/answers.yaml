synced: once
readers: safe

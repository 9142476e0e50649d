tenants: everyone
order: endpoints-first

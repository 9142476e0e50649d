same-namespace: last
grant: deputy

many: every
named: never-asks

controller: converts
removed: rewrite
down: both

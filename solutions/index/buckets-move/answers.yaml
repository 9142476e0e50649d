old-bucket: rerun
both: intersect

order: crd-first
lower-maximum: stays

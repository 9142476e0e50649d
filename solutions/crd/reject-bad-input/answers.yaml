controller-checks: late
byte-limit: n256

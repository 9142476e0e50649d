starter: yaml-syntax
right: [json, go-quote]
wrong:
  nothing: plain-text
  just-quotes: yaml-syntax
  escapes-bytes: any-language
  forgets-kubelet: not-expanded
  only-references: not-expanded
  delegate: own-work
  trims: yaml-syntax
  cuts-bytes: any-language

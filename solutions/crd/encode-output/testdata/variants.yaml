starter: yaml-syntax
right: [go-quote, json-and-del]
wrong:
  nothing: plain-text
  just-quotes: yaml-syntax
  escapes-bytes: any-language
  forgets-kubelet: not-expanded
  only-references: not-expanded
  delegate: own-work
  trims: yaml-syntax
  cuts-bytes: any-language
  drops-invisible: invisible

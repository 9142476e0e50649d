starter: names-the-cause
right: [other-repairs]
wrong:
  nothing: names-the-cause
  restarts: repairs-it
  rolls-back: repairs-it

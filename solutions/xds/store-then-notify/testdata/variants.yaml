starter: nobody-left-behind
right: [rolls-back]
wrong:
  nothing: ordinary-publish
  reads-back-only: failure-is-reported
  same-context: nobody-left-behind
  retries-but-fails: result-is-true
  no-deadline: can-give-up
  first-left-behind: nobody-left-behind
  cancel-no-deadline: can-give-up
  hides-build-error: unbuilt-is-reported
  undo-nil: runs
  trusts-the-retry: failure-is-reported
  background-retry: failure-is-reported
  trusts-stored: failure-is-reported
  same-deadline: nobody-left-behind
  one-spare-context: nobody-left-behind
  skips-what-is-stored: second-try-arrives

version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, misspell, nolintlint, revive, unconvert, usestdlibvars]
  settings:
    revive:
      rules:
      - name: exported
        arguments: [disableStutteringCheck]
      - name: package-comments
      - name: error-return
      - name: indent-error-flow
      - name: receiver-naming
      - name: var-naming
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]

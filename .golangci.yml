version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, misspell, nolintlint, revive, unconvert, usestdlibvars]
  settings:
    # The layers of docs/architecture.md: a folder imports only those below it.
    depguard:
      rules:
        base:
          files: ["**/internal/base/**", "!$test"]
          deny:
          - pkg: github.com/cplab/cplab/internal/model
          - pkg: github.com/cplab/cplab/internal/runner
          - pkg: github.com/cplab/cplab/internal/xds
          - pkg: github.com/cplab/cplab/internal/cluster
          - pkg: github.com/cplab/cplab/internal/engine
          - pkg: github.com/cplab/cplab/internal/lesson
          - pkg: github.com/cplab/cplab/internal/ui
          - pkg: github.com/cplab/cplab/internal/teaching
          - pkg: github.com/cplab/cplab/internal/cli
          - pkg: github.com/cplab/cplab/internal/dev
        model:
          files: ["**/internal/model/**", "!$test"]
          deny:
          - pkg: github.com/cplab/cplab/internal/runner
          - pkg: github.com/cplab/cplab/internal/xds
          - pkg: github.com/cplab/cplab/internal/cluster
          - pkg: github.com/cplab/cplab/internal/engine
          - pkg: github.com/cplab/cplab/internal/lesson
          - pkg: github.com/cplab/cplab/internal/ui
          - pkg: github.com/cplab/cplab/internal/teaching
          - pkg: github.com/cplab/cplab/internal/cli
          - pkg: github.com/cplab/cplab/internal/dev
        runner:
          files: ["**/internal/runner/**", "!$test"]
          deny:
          - pkg: github.com/cplab/cplab/internal/xds
          - pkg: github.com/cplab/cplab/internal/cluster
          - pkg: github.com/cplab/cplab/internal/engine
          - pkg: github.com/cplab/cplab/internal/lesson
          - pkg: github.com/cplab/cplab/internal/ui
          - pkg: github.com/cplab/cplab/internal/teaching
          - pkg: github.com/cplab/cplab/internal/cli
          - pkg: github.com/cplab/cplab/internal/dev
        xds:
          files: ["**/internal/xds/**", "!$test"]
          deny:
          - pkg: github.com/cplab/cplab/internal/runner
          - pkg: github.com/cplab/cplab/internal/cluster
          - pkg: github.com/cplab/cplab/internal/engine
          - pkg: github.com/cplab/cplab/internal/lesson
          - pkg: github.com/cplab/cplab/internal/ui
          - pkg: github.com/cplab/cplab/internal/teaching
          - pkg: github.com/cplab/cplab/internal/cli
          - pkg: github.com/cplab/cplab/internal/dev
        cluster:
          files: ["**/internal/cluster/**", "!$test"]
          deny:
          - pkg: github.com/cplab/cplab/internal/runner
          - pkg: github.com/cplab/cplab/internal/xds
          - pkg: github.com/cplab/cplab/internal/engine
          - pkg: github.com/cplab/cplab/internal/lesson
          - pkg: github.com/cplab/cplab/internal/ui
          - pkg: github.com/cplab/cplab/internal/teaching
          - pkg: github.com/cplab/cplab/internal/cli
          - pkg: github.com/cplab/cplab/internal/dev
        engine:
          files: ["**/internal/engine/**", "!$test"]
          deny:
          - pkg: github.com/cplab/cplab/internal/lesson
          - pkg: github.com/cplab/cplab/internal/ui
          - pkg: github.com/cplab/cplab/internal/teaching
          - pkg: github.com/cplab/cplab/internal/cli
          - pkg: github.com/cplab/cplab/internal/dev
        lesson:
          files: ["**/internal/lesson/**", "!$test"]
          deny:
          - pkg: github.com/cplab/cplab/internal/ui
          - pkg: github.com/cplab/cplab/internal/teaching
          - pkg: github.com/cplab/cplab/internal/cli
          - pkg: github.com/cplab/cplab/internal/dev
        ui:
          files: ["**/internal/ui/**", "!$test"]
          deny:
          - pkg: github.com/cplab/cplab/internal/teaching
          - pkg: github.com/cplab/cplab/internal/cli
          - pkg: github.com/cplab/cplab/internal/dev
        teaching:
          files: ["**/internal/teaching/**", "!$test"]
          deny:
          - pkg: github.com/cplab/cplab/internal/cli
          - pkg: github.com/cplab/cplab/internal/dev
        cli:
          files: ["**/internal/cli/**", "!$test"]
          deny:
          - pkg: github.com/cplab/cplab/internal/dev
        controller-runtime: # for the one lesson that teaches it and two modules of their own, so that cplab never links it
          files: ["$all", "!**/project/operator/**", "!**/internal/dev/kettle/**", "!**/internal/dev/bench/envtest/**"]
          deny:
          - pkg: sigs.k8s.io/controller-runtime
        lab: # learners get a copy of it, without internal/
          files: ["${config-path}/lab/**", "${config-path}/exercises/**", "${config-path}/solutions/**"]
          deny:
          - pkg: github.com/cplab/cplab/internal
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

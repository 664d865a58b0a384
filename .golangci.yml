version: "2"

run:
  timeout: 15m

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nolintlint
    - rowserrcheck
    - unconvert
    - usetesting
    - wastedassign
  settings:
    misspell:
      # The prose is British and many identifiers, such as gRPC's Canceled, are
      # American, so no locale is set.
      mode: restricted
    nolintlint:
      require-explanation: true
      require-specific: true
    usetesting:
      # Cleanups need a context that outlives t.Context(), and Unix sockets a
      # shorter path than t.TempDir() gives.
      context-background: false
      os-mkdir-temp: false
  exclusions:
    presets:
      # Nothing useful can be done when closing, printing or removing fails.
      - std-error-handling

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

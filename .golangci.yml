version: "2"
run:
  build-tags: [slow]
linters:
  default: standard
  enable:
    - errorlint
    - gocognit
    - gocritic
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
  settings:
    gocognit:
      min-complexity: 30
    misspell:
      ignore-rules: [defense] # the protocol's spelling
  exclusions:
    presets:
      - std-error-handling

version: "2"
run:
  allow-serial-runners: true
linters:
  default: standard
  enable:
    - errorlint
    - unconvert
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0

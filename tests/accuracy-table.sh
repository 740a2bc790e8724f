#!/usr/bin/env bash
# Prints the table in docs/accuracy.md from the errors that the tests report. Run `./run test` first.
set -euo pipefail
cd "$(dirname "$0")/.."
echo '| Measurement | Ez | Hz | Limit |'
echo '|---|---|---|---|'
awk -F ' *[|] *' '
  /^[|] / {
    name = $2
    column = sub(/, Hz$/, "", name) ? "Hz" : "Ez"
    sub(/, Ez$/, "", name)
    error[name, column] = $3
    other = limit[name]
    limit[name] = other == "" || other == $4 ? $4 : (column == "Ez" ? $4 "; " other : other "; " $4)
  }
  END { for (name in limit) print "| " name " | " error[name, "Ez"] " | " error[name, "Hz"] " | " limit[name] " |" }
' build/Testing/Temporary/LastTest.log | LC_ALL=C sort

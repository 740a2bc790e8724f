#!/usr/bin/env bash
# tests/ports/run.sh windows|web [PYTEST OPTION...]: tests that system's build, under Wine or in Chromium. Where that
# program or the build is missing, the status is 77, which ctest lists as skipped.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=cmake/environment.sh
source cmake/environment.sh
system=${1:?windows or web}
runner=$([[ $system == windows ]] && echo wine || echo chromium)
if [[ ! -e build-$system/.configured ]] || ! command -v "$runner" >/dev/null; then
  say "skipped: this needs $runner, and './run build $system'"
  exit 77
fi
./run build "$system"
test_tools='' port_tools=''
provide_environment test_tools test tests/environment.yml
provide_environment port_tools ports tests/ports/environment.yml
PHASOR_TEST_TOOLS=$test_tools PATH=$PATH:$port_tools/bin PYTHONDONTWRITEBYTECODE=1 \
  exec "$port_tools/bin/pytest" -p no:cacheprovider "tests/ports/test_$system.py" "${@:2}"

#!/bin/bash
# Runs inside a new Debian root, for `scripts/slow-checks package`. /given has the packages and the examples, and the
# arguments are the digests of three jobs.
set -euo pipefail
export PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/tmp LANG=C.UTF-8
digests="$*"

fail() { echo "$*" >&2 && exit 1; }
digest() { "$@" --json | python3 -c 'import json, sys; print(json.load(sys.stdin)["digest"])'; }

try_command() {
  cd "$(mktemp -d)"
  "$1" evolve --population 16 --generations 3 --seed 1 --checkpoint run --quiet
  "$1" evolve --population 16 --generations 3 --seed 2 --checkpoint other --quiet
  [[ "$(digest "$1" cave --seed 1 -o a.png -o a.gif -o a.tmx -o a.h5 -o a.html) $(digest "$1" sweep --size 32 --seed 1 -o sweep.h5) \
$(digest "$1" resume run --generations 5)" == "$digests" ]] || fail "$1 gives other digests"
  "$1" sweep --rules threshold --size 16,32 --samples 20 --threshold --quiet -o all.h5
  "$1" study --vary rounds=2,4 --seeds 1:2 --population 16 --generations 3 --checkpoint study --quiet
  [[ -s study/results.png ]]
  for paths in sweep.h5 all.h5 "all.h5 --show crossing" run "run other" study; do
    # shellcheck disable=SC2086
    "$1" plot $paths -o chart.png -o chart.svg -o chart.pdf --quiet 2>said
    [[ -s chart.png && ! -s said ]] || fail "plot $paths: $(cat said)"
    rm chart.*
  done
}

! ldconfig -p | grep -E 'hdf5|tbb|fmt|toml|libpng|libgif|pugixml|libmpi' || fail "the root is not clean"
python3 -m venv "/tmp/a venv"
"/tmp/a venv/bin/pip" install -q --no-index --find-links /given /given/doline-*.whl
try_command "/tmp/a venv/bin/doline"
"/tmp/a venv/bin/python" - "$@" <<'PYTHON'
import sys
import doline
from doline import charts

doline.evolve(population=16, generations=3, seed=1, checkpoint="python-run")
run, sweep = doline.resume("python-run", generations=5), doline.sweep(size=32, seed=1, output="python.h5")
assert [doline.cave(seed=1).digest, sweep.digest, run.digest] == sys.argv[1:]
charts.run_chart(run).savefig("run.png")
charts.sweep_chart([doline.read_sweep("python.h5")]).savefig("sweep.png")
PYTHON
echo "The wheel stands alone."

DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends /given/doline_*.deb \
  python3-numpy python3-h5py python3-matplotlib >/dev/null
try_command doline
echo "The .deb works with matplotlib $(python3 -c 'import matplotlib; print(matplotlib.__version__)')."

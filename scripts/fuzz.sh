#!/bin/sh
# Usage: scripts/fuzz.sh DURATION
# Go fuzzes one target at a time, so this finds them all and runs each in turn.
set -eu
for dir in $(go list -f '{{.Dir}}' ./... | sed "s|^$PWD|.|"); do
	# shellcheck disable=SC2013 # the names are single words
	for target in $(cat "$dir"/*_test.go 2>/dev/null | sed -n 's/^func \(Fuzz[A-Za-z0-9_]*\)(.*/\1/p'); do
		echo "fuzzing $target in $dir for $1"
		go test -run '^$' -fuzz "^$target\$" -fuzztime "$1" -fuzzminimizetime 2s "$dir"
	done
done

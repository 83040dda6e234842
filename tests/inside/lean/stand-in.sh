#!/bin/sh
# Stands in for Lean in tests that need none. The probe's answer is the file `report` beside the proof.
case $1 in
--version) echo 'Lean (version 4.99.0, Release)' ;;
--run) cat report ;;
*)
    while [ "$1" != -o ]; do shift; done
    : >"$2"
    ;;
esac

#!/bin/sh
# Keeps one container's starts two minutes apart. Discord resets the token of a bot that identifies
# 1,000 times in a day, and Docker's own pause between restarts is too short to prevent that.
set -eu

apart=120
stamp="${TMPDIR:-/tmp}/threadkeep-started"

if [ -e "$stamp" ]; then
    pause=$(($(stat --format %Y "$stamp") + apart - $(date +%s)))
    if [ "$pause" -gt 0 ] && [ "$pause" -le "$apart" ]; then
        echo "Restarted soon after the last start, so waiting $pause seconds." >&2
        trap 'exit 0' INT TERM
        sleep "$pause" &
        wait
    fi
fi
touch "$stamp"
exec threadkeep "$@"

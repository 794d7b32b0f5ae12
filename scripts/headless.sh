#!/bin/sh
# Runs a command on a display of its own, so that tests never touch the user's windows.
# SQUALL_REQUIRE_GL makes a test that finds no OpenGL or no display fail instead of skip.
set -eu
export SQUALL_REQUIRE_GL=1
[ "$(uname -s)" = Linux ] || exec "$@"
unset WAYLAND_DISPLAY
exec xvfb-run -a -s '-screen 0 1920x1200x24' "$@"

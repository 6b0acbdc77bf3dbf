#!/bin/sh
# Run this file to start grnapp on Linux.
start=$(dirname "$(readlink -f "$0")")/launcher/start.sh

# A file manager gives no terminal in which to show progress or a failure.
if [ $# = 0 ] && [ ! -t 0 ] && [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
  for terminal in "gnome-terminal --" "ptyxis --" "konsole -e" "xfce4-terminal -x" \
    "x-terminal-emulator -e" "xterm -e"; do
    if command -v "${terminal% *}" >/dev/null; then
      exec "${terminal% *}" "${terminal#* }" /bin/sh "$start"
    fi
  done
fi
exec /bin/sh "$start" "$@"

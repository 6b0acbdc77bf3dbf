#!/bin/sh
# Double-click this file to start grnapp on a Mac.
exec /bin/sh "$(dirname "$0")/launcher/start.sh" "$@"

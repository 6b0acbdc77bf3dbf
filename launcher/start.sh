#!/bin/sh
# For macOS and Linux: gets uv, has it get Python, and hands over to start.py.
# "Start on Windows.bat" takes the same steps.
version=0.12.5
here=$(dirname "$0")
arguments=$#

fail() {
  printf '\n%s\n' "$@" >&2
  if [ "$arguments" = 0 ] && [ -t 0 ]; then
    printf '\nPress Enter to close this window. '
    read -r _
  fi
  exit 1
}

system=$(uname -s) processor=$(uname -m)
data=${XDG_DATA_HOME:-$HOME/.local/share}
if [ "$system" = Darwin ]; then
  data="$HOME/Library/Application Support"
  # A terminal under Rosetta reports an Intel processor.
  [ "$(/usr/sbin/sysctl -n hw.optional.arm64 2>/dev/null)" = 1 ] && processor=arm64
fi
case $system-$processor in
  Darwin-arm64) build=aarch64-apple-darwin
    checksum=5bb0e5fe008a773c3dbcb97ff79cd89e1241464fe9d2f986d52ad8f1b037bd62 ;;
  Darwin-x86_64) build=x86_64-apple-darwin
    checksum=b3b2137477cf96c9686ebfb71524614cec780c673fd73e59bce099aef02e70e8 ;;
  Linux-aarch64) build=aarch64-unknown-linux-gnu
    checksum=9bf43b4d1a07665bf64d4c4e710930b382321a785e0eb10aac07f46471f86a31 ;;
  Linux-x86_64) build=x86_64-unknown-linux-gnu
    checksum=68a509da24b06b4223a1c0175fb5eb5bc79342b76cbeff0cfe51ac3f5b17b6b2 ;;
  *) fail "grnapp has no launcher for $system on $processor." ;;
esac
tools=$data/grnapp-launcher/uv-$version
releases=https://github.com/astral-sh
if [ -n "$GRNAPP_MIRROR" ]; then
  releases=${GRNAPP_MIRROR%/}/github.com/astral-sh
  : "${UV_PYTHON_INSTALL_MIRROR:=$releases/python-build-standalone/releases/download}"
  export UV_PYTHON_INSTALL_MIRROR
fi
advice="Check that this computer is online and that its disk has room, then start grnapp again."

download_uv() (
  address=$releases/uv/releases/download/$version/uv-$build.tar.gz
  cd "$scratch" || exit
  if command -v curl >/dev/null; then
    curl --fail --location --progress-bar --connect-timeout 20 --speed-time 60 -o uv.tgz "$address"
  else
    wget --no-verbose --show-progress --timeout 20 --tries 2 -O uv.tgz "$address"
  fi || exit
  case $(sha256sum uv.tgz 2>/dev/null || shasum -a 256 uv.tgz) in
    "$checksum "*) tar -xzf uv.tgz && mv "uv-$build" bin ;;
    *) echo "What arrived is not the expected file. A proxy or a log-in page may be in the way." >&2
      exit 1 ;;
  esac
)

# Where GitHub is blocked, the computer's own Python may serve. A Mac's only opens a dialog.
has_own_python() {
  [ "$system" = Linux ] && command -v python3 >/dev/null &&
    echo "Trying this computer's own Python instead."
}

get_python() (
  unset UV_MANAGED_PYTHON UV_NO_MANAGED_PYTHON
  # uv would call a Mac's install_name_tool, which it does not need and which opens a dialog.
  [ "$system" = Darwin ] && PATH=/bin
  UV_PYTHON_INSTALL_DIR=$tools/pythons UV_PYTHON_PREFERENCE=$1 UV_PYTHON_DOWNLOADS=$2 \
    "$tools/uv" venv --no-config --no-project --no-cache --system-certs --allow-existing \
    --python "$3" "$tools/python"
)

if [ ! -x "$tools/uv" ]; then
  printf '%s\n' "grnapp sets itself up once, in $data/grnapp-launcher" "" \
    "Downloading the installer uv from github.com (about 20 MB)."
  mkdir -p "$tools" || fail "That folder cannot be made."
  scratch=$(mktemp -d "$tools-XXXXXX") || fail "Nothing can be saved in that folder."
  download_uv || {
    has_own_python && python3 -I -m pip install --quiet --disable-pip-version-check \
      --no-cache-dir --only-binary :all: --target "$scratch" "uv==$version"
  } || fail "uv could not be downloaded." "$advice"
  mv -f "$scratch/bin/uv" "$tools/uv"
fi

if [ ! -x "$tools/python/bin/python" ]; then
  printf '\n%s\n' "Downloading Python 3.12 from uv's makers, astral.sh (about 30 MB)."
  get_python only-managed automatic 3.12 || {
    has_own_python && get_python only-system never ">=3.11"
  } || fail "Python could not be downloaded." "$advice"
fi

trap : INT # Ctrl+C is for grnapp, which first lets its jobs keep their work.
"$tools/python/bin/python" -I "$here/start.py" "$@"
status=$?
[ "$status" = 0 ] || [ "$arguments" != 0 ] || fail "grnapp has stopped. The lines above say why."
exit "$status"

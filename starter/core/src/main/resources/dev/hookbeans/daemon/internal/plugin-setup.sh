#!/usr/bin/env bash
# Written by Hookbeans. Registers this plugin's application on this machine if necessary, then runs its relay.
#
#   bash -p setup NAME VERSION EVENT SECONDS [guard] <event.json
#
# It runs at session start, and for other events only until this version has been registered. It supports bash 3.2.
here=$(cd "${0%/*}" && pwd) name=$1 version=$2 event=$3 seconds=$4 guard=${5-}
dir=${XDG_STATE_HOME:-$HOME/.local/state}/hookbeans/apps/$name
# shellcheck source=/dev/null
. "$here/answers"

# include: find-java.sh

# say EXIT-CODE STDOUT STDERR
say() {
  cat >/dev/null
  escape_cause
  printf %s "${2//@CAUSE@/$cause}"
  printf %s "${3//@CAUSE@/$cause}" >&2
  exit "$1"
}

is_registered() {
  local stored_version java
  { read -r stored_version && IFS= read -r java; } <"$dir/plugin" &&
    [[ $stored_version == "$version" && -x $java && -f $dir/plugin-$version && -f $dir/relay ]]
} 2>/dev/null

# Runs `hooks adopt` with a minimal environment, outside the project directory.
register() (
  umask 077
  mkdir -p "$dir" && cd "$dir" || exit
  env -i "HOME=$HOME" ${XDG_STATE_HOME:+"XDG_STATE_HOME=$XDG_STATE_HOME"} \
    ${HOOKBEANS_MANAGED_DIR:+"HOOKBEANS_MANAGED_DIR=$HOOKBEANS_MANAGED_DIR"} "PATH=$PATH" LC_ALL=C.UTF-8 \
    "$1" -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED -jar "$here/$name.jar" hooks adopt "$here/.." "$version" </dev/null >>log 2>&1
) 2>/dev/null

if [[ -e $dir/off ]]; then
  [[ -f $dir/relay ]] || answer off
elif ! is_registered; then
  cause=''
  if find_java && ! register "$java"; then
    cause="it could not be set up; hookbeans/apps/$name/log in ~/.local/state (or XDG_STATE_HOME) has the reason"
  fi
  [[ -z $cause ]] || answer "${guard:-other}"
fi
exec "$BASH" -p "$dir/relay" plugin claude "$event" "$seconds" "$guard"

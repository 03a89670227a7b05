#!/usr/bin/env bash
# Written by Hookbeans. Sends one event from an agent to the daemon, and prints exactly one response.
#
#   bash -p relay SCOPE AGENT EVENT SECONDS [guard] <event.json
#
# This runs on every tool call, so its fast path starts no process; the rest is in ./recover. It supports bash 3.2.
# shellcheck disable=SC2034,SC2229 # The variables are shared with ./recover, and the number is the option's.
session=() # Filled in at install with a field for each session variable, before any assignment can hide one.
LC_ALL=C
unset POSIXLY_CORRECT TMOUT
dir=${0%/*} scope=$1 agent=$2 event=$3 seconds=$4 guard=${5-} writer='' text=''

# Returns only when connected, even if the files that it needs are gone.
recover() {
  # shellcheck source=/dev/null
  [[ -s $dir/recover && -s $dir/application ]] && . "$dir/recover" && "$@" && return
  [[ -e $dir/off ]] && printf '{}' && exit
  echo "Hookbeans: $dir is damaged. Tell the user, who can run \`hooks install\` or \`hooks off\`." >&2
  [[ -n $guard ]] && exit 2
  exit 1
}

# Nothing is sent until the published process is alive and has sent its greeting.
connect() {
  pid='' connected_at=''
  read -r pid port greeting token seal <"$dir/endpoint" && kill -0 "$pid" &&
    exec 3<>"/dev/tcp/127.0.0.1/$port" && connected_at=$SECONDS &&
    read -r -t 5 -u 3 "${exactly[@]}" 32 received && [[ $received == "$greeting" ]]
} 2>/dev/null

# -N reads in blocks; old versions can only read byte by byte.
if ((BASH_VERSINFO[0] > 4 || BASH_VERSINFO[0] == 4 && BASH_VERSINFO[1] > 0)); then exactly=(-N); else exactly=(-d '' -n); fi

[[ -e $dir/off ]] && recover answer off
connect || recover start

trap '' PIPE
head=("$token" "agent=$agent" "event=$event" "entry=$scope$guard" "guard=$guard" "seconds=$seconds" "${session[@]}"
  "CLAUDE_PROJECT_DIR=${CLAUDE_PROJECT_DIR-}" "CLAUDE_CONFIG_DIR=${CLAUDE_CONFIG_DIR-}"
  "CLAUDE_ENV_FILE=${CLAUDE_ENV_FILE-}" "application=${HOOKBEANS_APPLICATION-}" '')
if IFS= read -r "${exactly[@]}" 8192 text; then
  # The rest of a large payload is sent in the background, because a write cannot have a timeout.
  printf '%s\0' "${head[@]}" && printf %s "$text"
  cat - "$dir/end" <&0 &
  writer=$!
else
  printf '%s\0' "${head[@]}" "${text%$'\n'}"
fi >&3 2>/dev/null

reply=
if read -r -t "$seconds" -u 3 "${exactly[@]}" 48 received 2>/dev/null && [[ $received == "$seal "* ]] &&
  code=$((${received:32:4})) length=$((${received:36:11})) &&
  { ((length == 0)) || IFS= read -r -t 5 -u 3 "${exactly[@]}" "$length" reply; } && ((${#reply} == length)); then
  ((code != 258)) || recover fail "$reply" # No hook received the event, and this is the cause.
  printf %s "$reply"
  ((code == 0)) || cat <&3 >&2
  exit "$code"
fi
recover fail 'the application took the event and did not answer'

#!/usr/bin/env bash
# Written by Hookbeans. The relay's slow paths: starting the application, and printing fallback responses.
# ./application has the application's settings: java, jar, variables and fallback responses.
# shellcheck disable=SC2154 # The variables come from ./relay and ./application.
dir=${BASH_SOURCE[0]%/*}
# shellcheck source=/dev/null
. "$dir/application"

# include: find-java.sh

# say EXIT-CODE STDOUT STDERR
say() {
  if [[ -n $writer ]]; then kill "$writer" 2>/dev/null; else cat >/dev/null; fi
  escape_cause
  printf %s "${2//@CAUSE@/$cause}"
  printf %s "${3//@CAUSE@/$cause}" >&2
  exit "$1"
}

# fail CAUSE: logs CAUSE, denies a guarded call and passes any other.
fail() {
  cause=$1
  { echo "$(date '+%F %T') relay: $event was not delivered: $cause" >>"$dir/log"; } 2>/dev/null
  [[ -z $guard || "$agent $event" != 'claude PostToolUse' ]] || withhold_output
  if [[ -n $guard ]] || is_tampering; then answer refuse; else answer unavailable; fi
}

# Replaces a tool's output in that tool's own schema. Returns if the schema is unknown.
withhold_output() {
  [[ -n $writer || -n $text ]] || text=$(head -c 8192 2>/dev/null)
  local field='"tool_name": ?"([^"]*)"'
  [[ $text =~ $field ]] || return
  case ${BASH_REMATCH[1]} in
    Bash | PowerShell | Read | Grep | Write | Edit | NotebookEdit) answer "withhold-${BASH_REMATCH[1]}" ;;
    mcp__*) answer withhold-mcp__ ;;
  esac
}

# Fallback for tamper protection: whether a tool call names the state directory or a command that disables the hooks.
is_tampering() {
  [[ $event == PreToolUse || $event == PreSkillShellCommand ]] &&
    grep -qF 'hookbeans#protection' "$dir/registration.json" || return
  [[ -n $writer || -n $text ]] || text=$(head -c 65536)
  local reads='"tool_name": ?"(Read|Grep|Glob)"' switch='\.[jw]ar[^ ]* +hooks +(off|stop|uninstall|install|adopt)'
  local state='(\.local/state|XDG_STATE_HOME[}\"]*)/hookbeans'
  [[ ! $text =~ $reads ]] && [[ $text == *"${dir%/apps/*}"* || $text =~ $state || $text =~ $switch ]]
} 2>/dev/null

# Whether a process id still belongs to this application, and not to a process that reused the id.
is_daemon_process() {
  [[ $1 =~ ^[0-9]+$ ]] || return
  if [[ -d /proc/self ]]; then tr '\0' ' ' <"/proc/$1/cmdline"; else ps -ww -o args= -p "$1"; fi |
    grep -qF -e "-Dhookbeans.resident=$dir " -e "$dir/recover launch"
} 2>/dev/null

is_directory_writable() {
  local written=0
  echo >"$dir/probe.$$" || written=1
  rm -f "$dir/probe.$$"
  return "$written"
} 2>/dev/null

# The declared variables that this session lacks. A start that failed without them may succeed for another session.
list_unset_variables() {
  local name names=''
  for name in "${declared[@]}"; do
    [[ -n ${!name-} ]] || names="$names $name"
  done
  echo "${names# }"
}

# By the time of the last status change, since a reproducible build gives every jar the same modification time.
is_rebuilt() {
  [[ -n $(find -H "$jar" -cnewer "$dir/starting") ]]
}

# Keeps the recorded java if it is usable. The application records the one that it was started with.
select_java() {
  local recorded=$java
  find_java "$recorded" || fail "$cause"
  [[ $java == "$recorded" ]] && return
  echo "$(date '+%F %T') relay: $recorded is missing or older than Java 25; using $java" >>"$dir/log"
  rm -f "$dir"/builds/*/classes.jsa # A class archive is valid only for the JDK that wrote it.
}

# Returns once connected. ./starting is both the lock and, when its process has died, the record of a failed start.
start() {
  case $OSTYPE in msys* | cygwin*) # Git's bash cannot see a Windows process, so it always ends up here.
    exec powershell -NoProfile -ExecutionPolicy Bypass -File "$dir/relay.ps1" "$scope" "$agent" "$event" "$seconds" ${guard:+"$guard"} ;;
  esac
  local launched='' start_pid start_time now unset_then unset_now deadline=$((SECONDS + start_seconds))
  # It accepted the connection and sent no greeting: hung. The status of read cannot tell, since bash 3.2 returns 1 both
  # for a timeout and for the end of the input.
  if [[ -n ${connected_at-} ]] && ((SECONDS - connected_at >= 4)) && is_daemon_process "$pid"; then kill -9 "$pid"; fi
  unset_now=$(list_unset_variables)
  while ((SECONDS < deadline)); do
    if { read -r start_pid start_time unset_then <"$dir/starting"; } 2>/dev/null; then
      now=$(date +%s)
      if is_daemon_process "$start_pid" || { sleep 0.05 && is_daemon_process "$start_pid"; }; then # It has no name in the middle of an exec.
        ((now - start_time <= start_limit_seconds)) || kill -9 "$start_pid"
      elif connect; then
        return
      elif [[ $unset_then == "$unset_now" ]] && { [[ -n $launched ]] || { ((now - start_time < retry_seconds)) && ! is_rebuilt; }; }; then
        fail "the application failed to start${unset_now:+, and this session does not set $unset_now}"
      elif [[ $(<"$dir/starting") == "$start_pid $start_time"* ]]; then
        rm -f "$dir/starting"
      fi 2>/dev/null
    elif [[ -z $launched ]] || ((SECONDS - launched > 3)); then
      launched=$SECONDS
      is_directory_writable || fail 'its state directory is full, read-only or gone'
      select_java
      [[ ! -e $dir/starting || -s $dir/starting ]] || rm -f "$dir/starting" # A power failure left it empty.
      # Forked twice into a group of its own: the agent kills a hook's descendants on Esc and on a timeout.
      (
        set -m
        nohup "$BASH" -p "$dir/recover" launch "$java" </dev/null >>"$dir/log" 2>&1 3>&- &
      ) 2>/dev/null
    fi
    for _ in {1..25}; do
      sleep 0.01
      [[ -e $dir/starting ]] || ((SECONDS >= deadline)) || ! connect || return 0
    done
    connect && return
  done
  fail "the application is still starting after $start_seconds seconds; try again"
}

# Replaces this process with the JVM, which gets only the inherited and fixed variables.
launch() {
  cd "$dir" || exit
  # A hard link creates the lock atomically with its content.
  echo "$$ $(date +%s) $(list_unset_variables)" >"starting.$$" && ln "starting.$$" starting 2>/dev/null
  local locked=$? name variables=()
  rm -f "starting.$$"
  ((locked == 0)) || exit
  if read -r pid port greeting _ <endpoint && is_daemon_process "$pid" &&
    read -r -t 2 -n 32 received <"/dev/tcp/127.0.0.1/$port" && [[ $received == "$greeting" ]]; then
    exec rm -f starting # Another relay's start has just finished.
  fi 2>/dev/null
  for name in "${inherited[@]}"; do
    [[ -z ${!name-} ]] || variables+=("$name=${!name}")
  done
  # Without a UTF-8 locale, Java cannot open a directory whose name has accents.
  variables+=("${fixed[@]}" LC_ALL=C.UTF-8)
  # The values go through a pipe, since every user of the machine can read a command line.
  # shellcheck disable=SC2016
  exec -c "$BASH" -p -c 'while IFS= read -r -d "" pair; do export "$pair"; done; exec "$@" </dev/null' launch \
    "${1:-$java}" "-Dhookbeans.resident=$dir" @java.args < <(printf '%s\0' "${variables[@]}")
}

if [[ ${BASH_SOURCE[0]} == "$0" ]]; then launch "${2-}"; fi

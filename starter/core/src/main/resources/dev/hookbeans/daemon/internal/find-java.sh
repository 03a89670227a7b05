#!/usr/bin/env bash
# find_java [PREFERRED]: sets $java to the first Java 25 or newer among PREFERRED, JAVA_HOME and PATH, or sets $cause.
# shellcheck disable=SC2034 # The caller reads both.
find_java() {
  local candidate candidates=("${1-}" "${JAVA_HOME:+$JAVA_HOME/bin/java}") rejected='' output version home
  while IFS= read -r candidate; do candidates+=("$candidate"); done < <(type -ap java)
  for candidate in "${candidates[@]}"; do
    [[ $candidate == /* && $rejected != *"; $candidate "* ]] || continue
    if [[ ! -x $candidate ]]; then
      rejected="$rejected; $candidate does not exist"
      continue
    fi
    home=${candidate%/bin/java} version=''
    if [[ -f $home/lib/modules && -f $home/release && $(<"$home/release") =~ JAVA_VERSION=\"([0-9]+) ]]; then
      version=${BASH_REMATCH[1]}
    else # A link or a version manager's shim, which needs the session's environment to select a JDK.
      output=$(cd / && "$candidate" -XshowSettings:properties -version 2>&1 </dev/null)
      [[ $output =~ java\.specification\.version\ =\ (1\.)?([0-9]+) ]] && version=${BASH_REMATCH[2]}
      [[ $output =~ java\.home\ =\ ([^[:cntrl:]]+) ]] && home=${BASH_REMATCH[1]}
    fi
    if [[ -z $version ]]; then
      rejected="$rejected; $candidate does not run"
    elif ((version < 25)); then
      rejected="$rejected; $candidate is Java $version"
    else
      java=$home/bin/java
      return 0
    fi
  done
  cause="it needs Java 25 or newer, and neither JAVA_HOME nor PATH has one${rejected:+ (${rejected#; })}; install Java 25, or set JAVA_HOME to it"
  return 1
}

# Replaces the characters of $cause that would end a JSON string, and keeps bash 5.2 from expanding an ampersand in it.
escape_cause() {
  shopt -u patsub_replacement 2>/dev/null
  cause=${cause//[\\\"[:cntrl:]]/?}
}

# shellcheck shell=bash disable=SC2154,SC2329
# Hookbeans build summaries, for bash and zsh. The __hookbeans_* variables are assigned above.

# Descriptor 9 identifies the agent's output file, so that a pipe or a redirection gets the unchanged log.
if [ -f /dev/fd/1 ]; then exec 9>&1; fi

# Succeeds if the arguments after the tool ($1) only compile, test or package, and request no other output.
__hookbeans_is_plain_build() {
  local tool=$1 argument is_value='' has_goal=''
  shift
  for argument in "$@"; do
    if [ -n "$is_value" ]; then
      is_value=''
      continue
    fi
    case $tool/$argument in
      */-h | */--help | */-v | */--version | */--debug | maven/-X | maven/-l | maven/--log-file | maven/-D*.debug*) return 1 ;;
      gradle/-[dimsSt] | gradle/--info | gradle/--dry-run | gradle/--continuous | gradle/--scan) return 1 ;;
      gradle/--*stacktrace | gradle/--warning-mode* | gradle/--debug-jvm | gradle/--task-graph) return 1 ;;
      maven/-[DPTfs] | maven/-pl | maven/-rf | maven/--projects | maven/--file | maven/--settings) is_value=1 ;;
      gradle/-[px] | gradle/--tests | gradle/--project-dir | gradle/--exclude-task | gradle/--console) is_value=1 ;;
      maven/-* | gradle/-* | maven/clean | gradle/clean | gradle/*:clean) ;;
      maven/compile | maven/test-compile | maven/test | maven/package | maven/integration-test) has_goal=1 ;;
      maven/verify | maven/install) has_goal=1 ;;
      gradle/*)
        case ${argument##*:} in
          build | check | assemble | jar | bootJar | classes | testClasses | test | integrationTest) has_goal=1 ;;
          compile*Java | compile*Kotlin) has_goal=1 ;;
          *) return 1 ;;
        esac
        ;;
      *) return 1 ;;
    esac
  done
  [ -n "$has_goal" ]
}

# Runs the program $2 of the tool $1 with the remaining arguments, and returns its exit code.
__hookbeans_run_build() {
  local tool=$1 program=$2 log_file exit_code=0
  shift 2
  if [ /dev/fd/1 -ef /dev/fd/9 ] && [ /dev/fd/2 -ef /dev/fd/9 ] && [ -r "$__hookbeans_jar" ] &&
    __hookbeans_is_plain_build "$tool" "$@" &&
    log_file=$(mktemp "${TMPDIR:-/tmp}/hookbeans-build.XXXXXX" 2>/dev/null); then
    if [ "$tool" = gradle ]; then set -- -I "$__hookbeans_init_script" "$@"; fi
    printf 'Hookbeans summary. Full log: %s\n' "$log_file"
    command "$program" "$@" >>"$log_file" 2>&1 9>&- || exit_code=$?
    "$__hookbeans_java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp "$__hookbeans_jar" \
      dev.hookbeans.java.internal.summary.SummaryMain "$log_file" "$exit_code" "$__hookbeans_root" 2>/dev/null ||
      cat "$log_file"
    return "$exit_code"
  fi
  command "$program" "$@"
}

# A function of the user's own is kept.
typeset -f mvn >/dev/null || function mvn { __hookbeans_run_build maven mvn "$@"; }
typeset -f gradle >/dev/null || function gradle { __hookbeans_run_build gradle gradle "$@"; }
# Bash rejects these names in POSIX mode.
if [[ :${SHELLOPTS-}: != *:posix:* ]]; then
  function ./mvnw { __hookbeans_run_build maven ./mvnw "$@"; }
  function ./gradlew { __hookbeans_run_build gradle ./gradlew "$@"; }
fi

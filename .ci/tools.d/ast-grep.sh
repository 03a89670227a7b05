# shellcheck shell=bash disable=SC2154
# The reference implementation of syntax rules, and real code to compare matches on: RxJS ships TypeScript and JavaScript sources.
install_npm_packages ast-grep @ast-grep/cli@0.51.3 rxjs@7.8.2
mkdir -p "$tools/ast-grep/bin"
ln -sf "$tools/ast-grep/node_modules/@ast-grep/cli-linux-$(node -p process.arch)-gnu/ast-grep" "$tools/ast-grep/bin/ast-grep"

# unpack_java_sources ARTIFACT:VERSION...: unpacks the sources of Spring Framework modules.
unpack_java_sources() {
  for module in "$@"; do
    mvn -B -ntp -q -N dependency:unpack -Dartifact="org.springframework:$module:jar:sources" \
      -DoutputDirectory="$tools/java-sources" -Dmdep.overWriteReleases=true
  done
}
install_once java-sources unpack_java_sources spring-core:7.1.0 spring-web:7.1.0

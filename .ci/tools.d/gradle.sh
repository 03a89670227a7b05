# shellcheck shell=bash
# Without its dependencies, which are a second JDK.
install_conda_packages gradle --no-deps gradle=9.3.1

# shellcheck shell=bash
install_debian_packages shellcheck shfmt black pyflakes3

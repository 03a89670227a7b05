# shellcheck shell=bash
install_debian_packages chromium fonts-inter

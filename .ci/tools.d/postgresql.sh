# shellcheck shell=bash disable=SC2154
install_debian_packages postgresql curl
ln -sfn "$(find /usr/lib/postgresql -mindepth 1 -maxdepth 1 | sort -V | tail -n 1)" "$tools/postgresql"

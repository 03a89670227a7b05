# shellcheck shell=bash disable=SC2154
# The other agents' clients, and PowerShell for relay.ps1. Tests scrub PATH, so the build's Node.js is linked in.
install_debian_packages python3 iproute2 util-linux curl
mkdir -p "$tools/node/bin"
ln -sf "$(node -p process.execPath)" "$tools/node/bin/node"
install_conda_packages powershell powershell=7.6.6
install_npm_packages agents @openai/codex@0.177.4 @github/copilot@1.0.102 droid@0.215.0 \
  @google/gemini-cli@0.72.0 @qwen-code/qwen-code@0.24.4 @earendil-works/pi-coding-agent@1.11.0

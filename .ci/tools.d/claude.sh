# shellcheck shell=bash disable=SC2154
install_debian_packages python3 iproute2 util-linux git
install_npm_packages claude @anthropic-ai/claude-code@2.1.359 @anthropic-ai/claude-agent-sdk@0.3.359
mkdir -p "$tools/claude/bin"
ln -sf "$tools/claude/node_modules/@anthropic-ai/claude-code-linux-$(node -p process.arch)/claude" "$tools/claude/bin/claude"

// The plainest hook, for Node and Bun.
const input = JSON.parse(require("node:fs").readFileSync(0, "utf8")).tool_input;
const harmful = [input.command ?? input.file_path, input.content].some((text) => text?.includes("rm -rf"));
const denial = { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: "Not that" };
process.stdout.write(JSON.stringify(harmful ? { hookSpecificOutput: denial } : {}));

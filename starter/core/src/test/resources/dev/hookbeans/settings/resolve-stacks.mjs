// Prints the Agent SDK's effective settings for each stack directory, one line each.
// usage: node resolve-stacks.mjs SDK MANAGED_LINK STACK...
import { rmSync, symlinkSync } from "node:fs";

const [sdk, managedLink, ...stacks] = process.argv.slice(2);
const { resolveSettings } = await import(sdk);
for (const stack of stacks) {
  for (const [link, target] of [
    [managedLink, "managed"],
    [process.env.CLAUDE_CONFIG_DIR, "home/.claude"],
  ]) {
    rmSync(link, { force: true, recursive: true });
    symlinkSync(`${stack}/${target}`, link);
  }
  console.log(JSON.stringify((await resolveSettings({ cwd: `${stack}/project` })).effective));
}

import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ["src/console.ts", "src/icons.svg", "src/logo.svg"],
  outdir: "dist",
  loader: { ".svg": "copy" },
  bundle: true,
  minify: true,
  splitting: true,
  format: "esm",
  target: "es2022",
  metafile: true,
});

// The bundled packages' licences must be distributed with the bundle.
const packages = Object.keys(metafile.inputs).flatMap(
  (file) => file.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
);
const notices = [...new Set(packages)].sort().map((directory) => {
  const licence = readdirSync(directory).find((name) => /^licen[cs]e/i.test(name));
  return `${directory.replace("node_modules/", "")}\n\n${readFileSync(`${directory}/${licence}`, "utf8").replaceAll("\r", "")}`;
});
writeFileSync("dist/licences.txt", notices.join("\n\n"));

// Runs esbuild, in the scratch folder that minifier.py has prepared. Its WebAssembly build is the same on every system.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";

// Optimising esbuild would take several times as long as this whole job.
setFlagsFromString("--liftoff-only");

const { folder, sources, entries } = JSON.parse(readFileSync("job.json", "utf8"));
globalThis.self = globalThis;
const esbuild = createRequire(import.meta.url)(join(folder, "browser.js"));
const wasmModule = new WebAssembly.Module(readFileSync(join(folder, "esbuild.wasm")));
await esbuild.initialize({ wasmModule, worker: false });

const fromSources = {
  name: "sources",
  setup(build) {
    build.onResolve({ filter: /./ }, ({ path }) => {
      const name = path.replace("./", "");
      return name in sources ? { path: name, namespace: "source" } : { external: true };
    });
    build.onLoad({ filter: /./ }, ({ path }) => ({
      contents: sources[path],
      loader: path.endsWith(".css") ? "css" : "js",
    }));
  },
};

const options = {
  bundle: true,
  minify: true,
  logLevel: "silent",
  write: false,
  outdir: "/",
  format: "esm",
  charset: "utf8",
};
// The oldest browsers that can run the dice.
const target = ["chrome112", "firefox114", "ios16.5"];
const { outputFiles } = await esbuild
  .build({ ...options, target, entryPoints: entries, plugins: [fromSources] })
  .catch((error) => {
    console.error(error.message);
    process.exit(1);
  });
writeFileSync(
  "minified.json",
  JSON.stringify(Object.fromEntries(outputFiles.map(({ path, text }) => [path.slice(1), text]))),
);
process.exit();

// Builds the page into target/site, which any static host can serve.
// --serve also serves it on this machine.

import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const WASM = "wasm32-unknown-unknown";
const web = fileURLToPath(new URL(".", import.meta.url));

/**
 * Runs a command of fixed words, and gives its output. If it fails, so does the build.
 * @param {string} command
 * @param {string[]} words
 * @param {string} [advice]
 */
function run(command, words, advice = "") {
  // On Windows npm is a script.
  const shell = command === "npm" && process.platform === "win32";
  const done = spawnSync(command, words, {
    cwd: web,
    shell,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  if (done.status !== 0) {
    console.error(`${command} ${words.join(" ")}: ${done.error?.message ?? "failed"}. ${advice}`);
    process.exit(1);
  }
  return done.stdout.trim();
}

const { values: options } = parseArgs({
  options: { serve: { type: "boolean" }, port: { type: "string" } },
});

if (!existsSync(run("rustc", ["--print", "target-libdir", "--target", WASM]))) {
  const advice = `Without rustup, install rust and rust-std-${WASM} from conda-forge.`;
  run("rustup", ["target", "add", WASM], advice);
}
run("npm", ["ci", "--no-audit", "--no-fund", "--ignore-scripts"]);

const metadata = run("cargo", ["metadata", "--no-deps", "--format-version=1"]);
/** @type {string} */
const target = JSON.parse(metadata).target_directory;
const [site, bindings] = [join(target, "site"), join(web, "bindings")];
run("cargo", ["build", "--locked", "-p", "leaper-web", "--target", WASM, "--profile=page"]);
const compiled = join(target, WASM, "page", "leaper_web.wasm");
run("cargo", ["run", "--locked", "-p", "leaper-bind", "--profile=tool", compiled, bindings]);

const esbuild = await import("esbuild");
const bundler = await esbuild.context({
  absWorkingDir: web,
  entryPoints: ["main.ts", "worker.ts", "index.html", "style.css"].map((name) => `page/${name}`),
  loader: { ".html": "copy" },
  bundle: true,
  format: "esm",
  outdir: site,
});
rmSync(site, { recursive: true, force: true });
await bundler.rebuild();
copyFileSync(join(bindings, "leaper_web_bg.wasm"), join(site, "leaper.wasm"));
copyFileSync(join(web, "../crates/draw/LICENSE-DEJAVU"), join(site, "LICENSE-DEJAVU.txt"));
console.log(`The page is in ${site}`);

if (options.serve) {
  const port = options.port === undefined ? undefined : Number(options.port);
  const server = await bundler.serve({ servedir: site, host: "127.0.0.1", port });
  console.log(`Open http://127.0.0.1:${server.port}/`);
} else {
  await bundler.dispose();
}

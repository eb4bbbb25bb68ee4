// A project outside the checkout that has installed the package from `npm pack`, as a user's would.
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { root } = require("./harness.cjs");

const project = fs.mkdtempSync(path.join(os.tmpdir(), "delvekit-"));
process.on("exit", () => fs.rmSync(project, { recursive: true }));

const run = (program, ...args) => String(execFileSync(program, args, { cwd: project, maxBuffer: 1 << 28 }));

function write(name, text) {
  fs.writeFileSync(path.join(project, name), text);
  return name;
}

/** What a module prints. */
const node = (source) => run(process.execPath, write("main.mjs", source));

const { version } = require(path.join(root, "bindings/js/package.json"));
write("package.json", '{"type": "module"}');
run("npm", "install", "--offline", "--no-audit", "--no-fund", path.join(root, `build/playground/delvekit-${version}.tgz`));

/** The package, in this process. */
const load = () => import(path.join(project, write("load.mjs", 'export * from "delvekit";')));

module.exports = { load, node, project, run, write };

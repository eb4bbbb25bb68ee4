// Makes files with the delvekit command, and opens them in headless Chromium.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { after, before } = require("node:test");
const { chromium } = require("playwright-core");

const root = path.join(__dirname, "../..");
const results = path.join(root, "build/exports/results");
const command = path.resolve(process.env.DELVEKIT ?? path.join(root, "build/test/delvekit"));
let browser;

before(async () => {
  fs.mkdirSync(results, { recursive: true });
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
    args: ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--enable-unsafe-swiftshader"],
  });
});

after(() => browser?.close());

/** Runs a program in the folder of results. */
const run = (program, words) => execFileSync(program, words.split(" "), { cwd: results, stdio: "pipe", maxBuffer: 2 ** 24 });
const delvekit = (words) => run(command, words);

/**
 * A new tab on one of the results, which the test closes. Its requests are answered from the disk,
 * and those under /lib/ from npm's packages. An error or a warning in the page fails the test.
 */
async function open(test, name) {
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    const isOfGraphics = /WebGL|GL Driver|AudioContext/.test(message.text());
    if (["error", "warning"].includes(message.type()) && !isOfGraphics) faults.push(message.text());
  });
  await page.route("**/*", (route) => {
    const [, lib, file] = new URL(route.request().url()).pathname.match(/^\/(lib\/)?(.*)/);
    return route.fulfill({ path: path.join(lib ? process.env.NODE_PATH : results, file) });
  });
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`http://localhost/${name}`);
  return page;
}

module.exports = { delvekit, open, results, run };

// Serves the built playground as any static host would, and opens it in a headless browser.
// Nothing here waits for a length of time: `settled` waits until the page has no work left.
const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { createInterface } = require("node:readline");
const { after } = require("node:test");
const { chromium, firefox } = require("playwright-core");

const root = path.join(__dirname, "../..");
const results = path.join(root, "build/playground/results");
fs.mkdirSync(results, { recursive: true });

const program = (variable, name) => process.env[variable] ?? String(execFileSync("which", [name])).trim();
const launchers = {
  chromium: () => chromium.launch({
    executablePath: program("CHROMIUM", "chromium"),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  }),
  firefox: () => firefox.launch({ channel: "moz-firefox", executablePath: program("FIREFOX", "firefox-esr") }),
};
// For a screenshot in Firefox, Playwright adds the style "body {}", which the page's policy reports by this hash.
const screenshotStyle = "YjaKGiklmzC6wjXA513HAMmzus8VE61XCOT+SmwNZWA=";
const browsers = {};
const servers = [];
let site = null;

after(async () => {
  for (const server of servers) server.kill();
  for (const browser of Object.values(browsers)) await (await browser).close();
});

/** The address at which a folder is served. */
function serve(folder) {
  const server = spawn("python3", ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", folder, "0"],
    { stdio: ["ignore", "pipe", "ignore"] });
  servers.push(server);
  return new Promise((resolve, reject) => {
    server.on("exit", () => reject(new Error("the server ended")));
    createInterface(server.stdout).once("line", (line) => resolve(line.match(/http:\/\/127\.0\.0\.1:\d+\//)[0]));
  });
}

/** A new tab, which the test closes. An error in the page, or a request elsewhere, fails the test. */
async function tab(test, address, { browser = "chromium", ...options } = {}) {
  const page = await (await (browsers[browser] ??= launchers[browser]())).newPage({ viewport: { width: 1440, height: 900 }, ...options });
  page.setDefaultTimeout(180_000); // only a fault takes this long, however busy the machine
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().includes(new URL(address).host) || faults.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults.filter((fault) => !fault.includes(screenshotStyle)), []);
  });
  await page.goto(address);
  return page;
}

/** A change of size is seen only with the next frame, so it waits for a whole frame with no work. */
const settled = (page) => page.evaluate(async () => {
  const isIdle = () => document.querySelector("main:not(.loading) #view[aria-busy=false]") !== null;
  for (let frames = 0; frames < 2; frames = isIdle() ? frames + 1 : 0) await new Promise(requestAnimationFrame);
});

/** The playground, on this link. */
async function open(test, hash = "", options = {}) {
  const page = await tab(test, `${await (site ??= serve(path.join(root, "build/playground/site")))}#${hash}`, options);
  await page.waitForSelector("main:not(.loading)");
  await settled(page);
  return page;
}

/** Follows a link in a tab that is open. A number goes so far through the history. */
async function follow(page, to) {
  await page.evaluate((to) => new Promise((done) => {
    addEventListener("hashchange", () => done(), { once: true });
    if (typeof to === "number") history.go(to);
    else location.hash = to;
  }), to);
  await settled(page);
}

const button = (page, name) => page.getByRole("button", { name, exact: true });
const slider = (page, name) => page.getByRole("slider", { name }).first();
const shoot = (page, name, fullPage = false) => page.screenshot({ path: `${results}/${name}.png`, fullPage, caret: "initial" });

/** Does something, and waits for what follows from it. */
async function act(page, action) {
  await action;
  await settled(page);
}

const press = (page, name) => act(page, button(page, name).click());

async function text(page, selector) {
  await settled(page);
  return page.textContent(selector);
}

/** The name and bytes that a download button hands the browser, which drops downloads that come quickly. */
async function download(page, label) {
  await settled(page);
  const { name, base64 } = await button(page, label).evaluate((target) => new Promise((done) => {
    const [{ createObjectURL }, { click }] = [URL, HTMLAnchorElement.prototype];
    let blob;
    URL.createObjectURL = (it) => createObjectURL((blob = it));
    HTMLAnchorElement.prototype.click = function () {
      [URL.createObjectURL, HTMLAnchorElement.prototype.click] = [createObjectURL, click];
      const reader = new FileReader();
      reader.onload = () => done({ name: this.download, base64: reader.result.split(",")[1] });
      reader.readAsDataURL(blob);
    };
    target.click();
  }));
  return { name, bytes: Buffer.from(base64, "base64") };
}

const textMap = async (page) => String((await download(page, "TXT")).bytes);
const levelOf = async (page) => JSON.parse((await download(page, "JSON")).bytes);

/** A checksum of what a canvas shows. */
async function drawn(page, id = "#map") {
  await settled(page);
  return page.$eval(id, (canvas) => new Int32Array(canvas.getContext("2d")
    .getImageData(0, 0, canvas.width, canvas.height).data.buffer).reduce((sum, n) => (sum * 31 + n) | 0, 0));
}

/** Where the middle of a tile is in the window, on a map of this size. */
async function placeOf(page, { x, y }, [width, height]) {
  await act(page, page.locator("#stage").scrollIntoViewIfNeeded());
  const box = await page.$eval("#map", (map) => map.getBoundingClientRect().toJSON());
  return [box.x + ((x + 0.5) * box.width) / width, box.y + ((y + 0.5) * box.height) / height].map(Math.round);
}

/** What the page says of a tile. */
async function pointAt(page, tile, size) {
  await page.mouse.move(...(await placeOf(page, tile, size)));
  return text(page, "#probe");
}

/** The colour of the middle of a tile. */
const colorAt = (page, tile, size) => page.$eval("#map", (map, [{ x, y }, [width, height]]) => String(
  map.getContext("2d").getImageData(((x + 0.5) * map.width) / width, ((y + 0.5) * map.height) / height, 1, 1).data,
), [tile, size]);

module.exports = {
  act, button, colorAt, download, drawn, follow, levelOf, open, placeOf, pointAt, press, results, root, serve,
  settled, shoot, slider, tab, text, textMap,
};

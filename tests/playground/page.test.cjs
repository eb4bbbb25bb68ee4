// The page, used with a mouse, a keyboard and a finger. Screenshots go to build/playground/results.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { download, drawn, follow, open, results, textMap } = require("./harness.cjs");

const button = (page, name) => page.getByRole("button", { name, exact: true });
const slider = (page, name) => page.getByRole("slider", { name }).first();
const shoot = (page, name, fullPage = false) => page.screenshot({ path: `${results}/${name}.png`, fullPage });
const stepOf = async (page) => (await page.textContent("#phase")).match(/step (\d+) of (\d+)/).slice(1).map(Number);

async function pointAt(page, x, y, width, height) {
  const box = await page.locator("#map").boundingBox();
  await page.mouse.move(box.x + ((x + 0.5) * box.width) / width, box.y + ((y + 0.5) * box.height) / height);
}

test("generators, options, passes and colours change the picture at once", async (t) => {
  const page = await open(t);
  await shoot(page, "desktop");
  const seen = new Set([await drawn(page)]);
  for (const change of [
    () => page.getByRole("radio", { name: "Bsp" }).check(),
    () => slider(page, "Loop chance").fill("0.05"),
    () => slider(page, "Width").fill("90"),
    () => page.selectOption("#new-pass", "locks").then(() => button(page, "Add").click()),
    ...["tile", "room", "region", "order"].map((name) => () => page.selectOption("#coloring", name)),
    () => page.selectOption("#palette", "moss"),
    () => page.check("#solution"),
    () => button(page, "Remove Locks").click(),
    () => page.check("#thin"),
    () => page.selectOption("#shape", "circle"),
    () => button(page, "New seed").click(),
  ]) {
    await change();
    assert.equal(await page.textContent("#error"), "");
    const picture = await drawn(page);
    assert.ok(!seen.has(picture), `nothing changed after ${change}`);
    seen.add(picture);
  }
  assert.match(await page.textContent("#code"), /dk::Bsp\{\.loop_chance = 0\.05\}/);

  await page.fill("[name=min-room]", "0");
  assert.match(await page.textContent("#error"), /min_room is 0/);
  await page.fill("[name=min-room]", "4");
  assert.equal(await page.textContent("#error"), "");
});

test("growth plays, pauses, steps and resets, and ends on the level", async (t) => {
  const page = await open(t, "generator=bsp&seed=2&color-by=room&speed=10");
  const finished = await drawn(page);
  await button(page, "Reset").click();
  const rock = await drawn(page);
  for (let i = 0; i < 3; ++i) await button(page, "Step").click();
  assert.equal((await stepOf(page))[0], 3);
  await button(page, "Play").click();
  await page.waitForFunction(() => /step \d\d+ of/.test(document.getElementById("phase").textContent));
  await button(page, "Pause").click();
  const paused = await stepOf(page);
  await page.waitForTimeout(300);
  assert.deepEqual(await stepOf(page), paused);
  await page.fill("#timeline", "600");
  assert.ok(![rock, finished].includes(await drawn(page)));
  await shoot(page, "growing");

  await slider(page, "Speed").press("End");
  assert.equal(await page.textContent("#rate"), "instant");
  await button(page, "Play").click();
  assert.deepEqual(await stepOf(page), [paused[1], paused[1]]);
  assert.equal(await drawn(page), finished);

  for (const name of await page.$$eval("#generators input", (radios) => radios.map((radio) => radio.value))) {
    await follow(page, `generator=${name}&size=255&color-by=distance&step=40`);
    assert.equal(await page.textContent("#error"), "", name);
  }
});

test("pointing at a tile shows its path and sight", async (t) => {
  const page = await open(t, "generator=backtracker start=1,1&size=31x21&seed=1&walls=thin");
  const rows = (await textMap(page)).split("\n");
  const steps = new Map([["1,1", 0]]);
  for (const [at, count] of steps) {
    const [x, y] = at.split(",").map(Number);
    for (const [nx, ny] of [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]]) {
      if (rows[ny][nx] !== "#" && !steps.has(`${nx},${ny}`)) steps.set(`${nx},${ny}`, count + 1);
    }
  }
  await pointAt(page, 25, 15, 31, 21);
  assert.match(await page.textContent("#probe"), RegExp(`^floor at 25,15 · ${steps.get("25,15")} steps · sees`));
  assert.notEqual(await drawn(page, "#overlay"), 0);
  await page.mouse.move(0, 0);
  assert.equal(await drawn(page, "#overlay"), 0);

  await follow(page, "generator=caves&seed=3&palette=moss&pass=holes");
  await pointAt(page, 60, 30, 81, 49);
  await shoot(page, "pointing");
});

test("an endless world pans by keys and by dragging", async (t) => {
  const page = await open(t, "generator=caves&size=80x50&endless=9007199254740993,-5");
  const columns = async (from, to) => (await textMap(page)).split("\n").map((row) => row.slice(from, to));
  const right = await columns(8, 80);
  await page.press("#stage", "Shift+ArrowRight");
  assert.equal(await page.inputValue("#corner"), "9007199254741001,-5");
  assert.deepEqual(await columns(0, 72), right);

  await page.locator("#stage").scrollIntoViewIfNeeded();
  await pointAt(page, 40, 20, 80, 50);
  await page.mouse.down();
  await pointAt(page, 30, 25, 80, 50);
  await page.mouse.up();
  assert.equal(await page.inputValue("#corner"), "9007199254741011,-10");
  const panned = await drawn(page);
  assert.equal(await drawn(await open(t, "generator=caves&size=80x50&endless=9007199254741011,-10")), panned);
});

test("each format downloads", async (t) => {
  const page = await open(t, "generator=rogue&size=60x30&seed=5&solution=true");
  for (const [format, pattern] of Object.entries({
    TXT: /^([#.,+]{60}\n){30}$/, SVG: /<svg [^]*<\/svg>/, TMX: /<map [^]*delvekit-tiles\.png[^]*<\/map>/,
    TMJ: /"tilesets"/, JSON: /"rooms"/, PNG: /^.PNG/,
  })) {
    const { name, bytes } = await download(page, format);
    assert.equal(name, `rogue-5.${format.toLowerCase()}`);
    assert.match(String(bytes), pattern);
    if (format === "PNG") assert.deepEqual([bytes.readInt32BE(16), bytes.readInt32BE(20)], [480, 240]);
  }
  const { name, bytes } = await download(page, "Tileset for Tiled");
  assert.deepEqual([name, bytes.readInt32BE(16)], ["delvekit-tiles.png", 80]);
});

test("terrain and roles are named, coloured and exported", async (t) => {
  const page = await open(t, "generator=bsp&seed=1");
  assert.ok(await button(page, "Terrain for Tiled").isHidden());
  await follow(page, "generator=delve&pass=secrets rooms=6 shortcuts=6&size=79x29&seed=1");
  const { tiles, layout } = JSON.parse((await download(page, "JSON")).bytes);
  assert.match(String((await download(page, "TMX")).bytes), /delvekit-terrain\.png/);
  const { name, bytes } = await download(page, "Terrain for Tiled");
  assert.deepEqual([name, bytes.readInt32BE(16)], ["delvekit-terrain.png", 96]);

  await page.locator("#stage").scrollIntoViewIfNeeded();
  const door = layout.doors.find(({ secret }) => secret);
  assert.equal(tiles[door.y][door.x], "!");
  await pointAt(page, door.x, door.y, 79, 29);
  assert.match(await page.textContent("#probe"), /^secret door at/);
  const [part] = layout.rooms.filter(({ role }) => role === "boss").map((room) => room.parts?.[0] ?? room);
  await pointAt(page, part.x, part.y, 79, 29);
  assert.match(await page.textContent("#probe"), /role: boss/);
  await shoot(page, "terrain");

  const byTile = await drawn(page);
  await page.selectOption("#coloring", "role");
  assert.notEqual(await drawn(page), byTile);
  await page.selectOption("#shape", "endless");
  assert.equal(await page.textContent("#error"), "");
});

test("the link restores the view", async (t) => {
  const page = await open(t, "generator=wilson&size=41x31", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.check("[name=openings-cut]");
  await page.selectOption("#new-pass", "braid");
  await button(page, "Add").click();
  await page.fill("[name=share]", "0.125");
  await page.fill("#seed", "18446744073709551615");
  await page.selectOption("#palette", "blueprint");
  await page.selectOption("#coloring", "order");
  await page.check("#thin");
  await page.check("#solution");
  await page.fill("#speed", "77");
  await page.fill("#timeline", "500");
  await page.waitForURL(/step=/);
  await button(page, "Copy link").click();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), page.url());

  const view = async (tab) => [await drawn(tab), await tab.textContent("#code"), await stepOf(tab),
    await tab.$$eval("#controls :is(input, select):not(#new-pass), #speed", (all) => all.map((e) => [e.value, e.checked]))];
  assert.deepEqual(await view(await open(t, new URL(page.url()).hash.slice(1))), await view(page));
});

test("a bad link is refused in plain text, and the page still works", async (t) => {
  const page = await open(t);
  const first = await drawn(page);
  for (const [link, message] of [
    ["size=1002x20", /at most 1001 a side/],
    ["size=-5x20", /-5/],
    ["size=99999999999", /width and a height/],
    ["generator=<b>bold</b>", /"<b>bold<\/b>"/],
    ["generator=caves rounds=99", /0 to 12 in the playground/],
    ["generator=caves wall-chance=nan", /wall.chance/],
    ["seed=-1", /seed is '-1'/],
    ["pass=braid&".repeat(7), /at most 6 passes/],
    ["endless=9223372036854775807,0", /Endless/],
    ["endless=0,0&step=3", /can be watched/],
    ["step=soon", /'soon'/],
    ["scale=1024", /no setting 'scale'/],
    ["%ff%=%", /no setting/],
    [`seed=${"1".repeat(100000)}`, /longer than/],
  ]) {
    await follow(page, link);
    assert.match(await page.textContent("#error"), message);
    assert.equal(await page.locator("#error *").count(), 0);
    assert.equal(await drawn(page), first);
  }
  await button(page, "New seed").click();
  assert.equal(await page.textContent("#error"), "");
});

test("a link is not lost to the page's own update of the address", async (t) => {
  const page = await open(t);
  // The update waits on a timer, which may run out between the link's arrival and its event.
  const followAsTimerEnds = (link) => page.evaluate((link) => new Promise((done) => {
    const [wait, due] = [window.setTimeout, []];
    window.setTimeout = (task) => void due.push(task);
    document.getElementById("roll").click();
    window.setTimeout = wait;
    addEventListener("hashchange", () => done({ timers: due.length, hash: location.hash }), { once: true });
    location.hash = link;
    for (const task of due) task();
  }), link);

  assert.deepEqual(await followAsTimerEnds("generator=prim"), { timers: 1, hash: "#generator=prim" });
  assert.equal(await page.textContent("#title"), "Prim");
  assert.deepEqual(await followAsTimerEnds("size=1002x20"), { timers: 1, hash: "#size=1002x20" });
  assert.match(await page.textContent("#error"), /at most 1001 a side/);
  await button(page, "New seed").click();
  await page.waitForURL(/seed=/);
});

test("the keyboard reaches everything", async (t) => {
  const page = await open(t);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("Tab", "Tab", "ArrowRight");
  assert.equal(await page.textContent("#title"), "Scatter");
  await press("Tab", "ArrowDown", "ArrowDown", "Shift+ArrowLeft");
  assert.match(await page.textContent("#probe"), /at 32,25/);
  await press("Tab", "Tab", "Enter", "Space");
  assert.equal((await stepOf(page))[0], 2);

  const rest = await page.locator("#controls :is(input, select, button):visible, #takeaway :is(button, pre):visible").all();
  await press("Tab", "Tab", "Tab");
  for (const control of rest) {
    await press("Tab");
    assert.ok(await control.evaluate((e) => e === document.activeElement));
    assert.ok(await control.evaluate((e) => e.ariaLabel || e.labels?.length || e.textContent), "it has no name");
  }
});

test("it fits a narrow screen, and a tap probes", async (t) => {
  const page = await open(t, "", { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true });
  await shoot(page, "narrow", true);
  await page.tap("#stage");
  assert.match(await page.textContent("#probe"), /at 40,24/);
  await page.locator("#solution").tap();
  assert.equal((await page.locator("#stage").boundingBox()).y, 0, "the map stays in sight");
  await shoot(page, "narrow-scrolled");
  await follow(page, "generator=growing-tree&pass=locks&size=1001x301");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360));
  assert.ok((await page.locator("#map").boundingBox()).width <= 360);
});

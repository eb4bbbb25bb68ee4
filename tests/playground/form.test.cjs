// The form, the plan's text, links and the history.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { act, button, colorAt, download, drawn, follow, levelOf, open, press, shoot, slider, text } = require("./harness.cjs");

const pick = (page, name) => act(page, page.getByRole("radio", { name, exact: true }).check());
const passesOf = (page) => page.locator(".pass h3").allTextContents();
const apply = (page, plan) => page.fill("#plan", plan).then(() => press(page, "Apply"));

/** What a button puts on the clipboard. */
async function copy(page, name) {
  await page.evaluate(() => navigator.clipboard.writeText("nothing"));
  await press(page, name);
  return page.evaluate(async () => {
    while ((await navigator.clipboard.readText()) === "nothing") await new Promise(requestAnimationFrame);
    return navigator.clipboard.readText();
  });
}

test("it opens on Delve, and doors show in every colouring", async (t) => {
  const page = await open(t);
  assert.equal(await text(page, "#title"), "Delve");
  await shoot(page, "desktop");
  const { layout, tiles } = await levelOf(page);
  const door = layout.doors.find(({ x, y }) => tiles[y][x] === "+");
  for (const coloring of ["tile", "room", "role", "region", "distance", "order"]) {
    await act(page, page.selectOption("#coloring", coloring));
    assert.equal(await colorAt(page, door, [81, 49]), "217,119,46,255", coloring);
  }

  await page.goto(await page.getByRole("link", { name: "Manual" }).evaluate((link) => link.href));
  await page.locator("a[href='docs/delve.html']").first().click();
  await page.waitForFunction(() => location.href.endsWith("delve.html") && document.images[0]?.naturalWidth > 0);
  assert.match(await page.textContent("h1"), /Delve/);
});

test("generators, options, passes and colours each change the picture", async (t) => {
  const page = await open(t);
  const seen = new Set([await drawn(page)]);
  for (const change of [
    () => pick(page, "Bsp"),
    () => slider(page, "Loop chance").fill("0.05"),
    () => slider(page, "Width").fill("90"),
    () => page.selectOption("#new-pass", "locks").then(() => press(page, "Add")),
    ...["room", "region", "order"].map((name) => () => page.selectOption("#coloring", name)),
    () => page.selectOption("#palette", "moss"),
    () => page.check("#solution"),
    () => page.check("#graph"),
    () => press(page, "Remove Locks"),
    () => page.check("#thin"),
    () => page.selectOption("#shape", "circle"),
    () => page.fill("#seed", "crypt"),
  ]) {
    await change();
    assert.equal(await text(page, "#error"), "");
    const picture = await drawn(page);
    assert.ok(!seen.has(picture), `nothing changed after ${change}`);
    seen.add(picture);
  }
  assert.match(await text(page, "#code"), /dk::Bsp\{\.loop_chance = 0\.05\}/);
});

test("Cyclic and Flow come with their graph, and mazes with any cells", async (t) => {
  const page = await open(t);
  for (const name of ["Cyclic", "Flow"]) {
    await pick(page, name);
    assert.equal(await text(page, "#error"), "");
    assert.ok(await page.isChecked("#graph"));
    await shoot(page, name.toLowerCase(), true);
  }
  assert.deepEqual((await levelOf(page)).layout.rooms.slice(0, 2).map(({ role }) => role), ["gate", "hall"]);
  const withGraph = await drawn(page);
  await page.uncheck("#graph");
  assert.notEqual(await drawn(page), withGraph);

  for (const topology of ["squares", "hexagons", "triangles", "cubes", "weave", "cylinder", "torus", "rings"]) {
    await page.selectOption("#topology", topology);
    assert.equal((await levelOf(page)).topology, topology);
  }
  await slider(page, "Count").fill("1");
  assert.equal((await levelOf(page)).cells.length, 1);
  await slider(page, "Count").fill("14");
  await act(page, page.check("#solution"));
  await shoot(page, "rings");
  const [map, stage] = await Promise.all(["#map", "#stage"].map((id) => page.locator(id).boundingBox()));
  assert.ok(Math.abs(map.x + map.width / 2 - stage.x - stage.width / 2) < 2, "it lies in the middle");
  assert.ok(await button(page, "TMX").isHidden());
  await pick(page, "Bsp");
  assert.equal((await levelOf(page)).width, 81);
});

test("an error marks its field, and nothing hands out the last level", async (t) => {
  const page = await open(t, "generator=bsp&pass=locks");
  for (const [field, wrong, right, complaint] of [
    ["[name=min-room]", "0", "4", /^Min room: .*min_room is 0/],
    ["[name=count]", "x", "1", /^Count: /],
    ["[name=height]", "1002", "40", /^Height: .*at most 1001/],
    ["#seed", "-1", "1", /^Seed: /],
  ]) {
    await act(page, page.fill(field, wrong));
    assert.match(await text(page, "#complaint"), complaint);
    assert.equal(await page.getAttribute(field, "aria-invalid"), "true");
    for (const name of ["PNG", "TMX", "Print", "Copy link", "Copy code"]) assert.ok(await button(page, name).isDisabled(), name);
    await act(page, page.fill(field, right));
    assert.equal(await page.locator("#complaint, [aria-invalid], .gives:disabled").count(), 0);
  }

  await follow(page, "generator=caves&endless=0,0");
  await page.fill("#corner", "abc");
  for (const shape of ["rectangle", "endless"]) await act(page, page.selectOption("#shape", shape));
  assert.match(await text(page, "#complaint"), /^Top left: .*abc/);
  assert.ok(await page.locator("#corner[aria-invalid]").isVisible());
  await shoot(page, "error");
});

test("tuning is kept, and Back undoes one change", async (t) => {
  const page = await open(t, "generator=bsp&seed=1");
  const plain = await drawn(page);
  for (const side of ["5", "6", "7"]) await act(page, slider(page, "Min room").fill(side));
  const tuned = await drawn(page);
  await pick(page, "Rogue");
  await pick(page, "Bsp");
  assert.equal(await drawn(page), tuned);
  await follow(page, -1);
  assert.equal(await text(page, "#title"), "Rogue");
  await follow(page, -1);
  assert.equal(await drawn(page), tuned);
  await follow(page, -1);
  assert.equal(await drawn(page), plain);
  await follow(page, 1);
  assert.equal(await page.inputValue("[name=min-room]"), "7");
});

test("a double click adds one pass, and passes change places", async (t) => {
  const page = await open(t, "generator=prim&pass=prune share=0.2");
  await page.selectOption("#new-pass", "braid");
  await act(page, button(page, "Add").dblclick());
  assert.deepEqual(await passesOf(page), ["Prune", "Braid"]);
  await press(page, "Move Braid up");
  assert.deepEqual(JSON.parse(await page.inputValue("#plan")).pass, ["braid", { type: "prune", share: 0.2 }]);
  await act(page, button(page, "Remove Braid").dblclick());
  assert.deepEqual(await passesOf(page), ["Prune"]);
});

test("a plan is edited, copied and loaded, however it was saved", async (t) => {
  const page = await open(t, "", { permissions: ["clipboard-read", "clipboard-write"] });
  const plan = '{\n  // a tower\n  "generator": "bsp", "min_room": 5, "locks": 1, "floors": 3, "seed": 18446744073709551615\n}\n';
  await apply(page, plan);
  assert.equal(await page.inputValue("[name=min-room]"), "5");
  assert.equal(await page.inputValue("#seed"), "18446744073709551615");
  const top = await drawn(page);
  await page.fill("#floor", "2");
  assert.equal((await download(page, "TXT")).name, "bsp-18446744073709551615-floor-2.txt");
  assert.deepEqual(JSON.parse(await copy(page, "Copy plan")), { generator: { type: "bsp", min_room: 5 }, locks: 1, floors: 3 });

  await apply(page, '{"generator": "bsp", "pass": [{"type": "loops", "cuont": 2}]}');
  assert.match(await text(page, "#plan-error"), /pass\[0\]\.cuont.*did you mean count/);
  assert.match(await page.inputValue("#plan"), /cuont/, "what was typed stays");

  const marked = `\ufeff${plan.replaceAll("\n", "\r\n")}`;
  for (const buffer of [Buffer.from(plan), Buffer.from(marked), Buffer.from(marked, "utf16le"), Buffer.from(marked, "utf16le").swap16()]) {
    await follow(page, "generator=prim");
    await page.setInputFiles("#plan-file", { name: "plan.json", mimeType: "application/json", buffer });
    await page.waitForSelector("#title:text('Bsp')");
    assert.equal(await drawn(page), top);
  }
});

test("the link restores the view", async (t) => {
  const page = await open(t, "generator=wilson&size=41x31", { permissions: ["clipboard-read", "clipboard-write"] });
  const view = async (tab) => [await drawn(tab), await tab.textContent("#code"), await tab.textContent("#phase"),
    await tab.$$eval("#controls :is(input, select):not(#new-pass), #speed", (all) => all.map((e) => [e.value, e.checked]))];
  await page.check("[name=openings-cut]");
  await page.selectOption("#new-pass", "braid");
  await press(page, "Add");
  await page.fill("[name=share]", "0.125");
  await page.fill("#seed", "18446744073709551615");
  await page.selectOption("#palette", "blueprint");
  await page.selectOption("#coloring", "order");
  await page.check("#thin");
  await act(page, page.check("#solution"));
  await page.fill("#speed", "77");
  await page.fill("#timeline", "500");
  await page.waitForURL(/step=/);
  assert.equal(await copy(page, "Copy link"), page.url());
  const other = await open(t, new URL(page.url()).hash.slice(1));
  assert.deepEqual(await view(other), await view(page));

  for (const [plan, written] of [
    ['{"type": "flow", "rooms": ["<b>&#+%", "b"], "ways": [["<b>&#+%", "b"]]}', /flow/],
    ['{"generator": "caves", "mask": ["#..#", "....", "#..#"], "size": "60x40"}', /caves/],
    ['{"generator": "prim", "topology": "hexagons columns=9", "mask": "circle"}', /hexagons\+columns=9/],
    ['{"generator": "rogue", "endless": {"corner": "5,-5", "chunk_size": 64}}', /chunk_size/],
  ]) {
    await apply(page, plan);
    assert.equal(await text(page, "#error"), "");
    await page.waitForURL(written);
    await follow(other, new URL(page.url()).hash);
    assert.deepEqual(await view(other), await view(page), plan);
  }
});

test("a bad link is refused in plain text, and the page still works", async (t) => {
  const page = await open(t);
  const first = await drawn(page);
  for (const [link, message] of [
    ["size=1002x20", /at most 1001 a side/],
    ["size=-5x20", /-5/],
    ["size=99999999999", /width and a height/],
    ["generator=<b>bold</b>", /"<b>bold<\/b>"/],
    ["generator=caves rounds=2000000000", /rounds|max_work/],
    ["generator=caves wall-chance=nan", /wall.chance/],
    ["seed=-1", /seed is '-1'/],
    ["endless=9223372036854775807,0", /Endless/],
    ["step=soon", /'soon'/],
    ["palette=red", /dusk, paper/],
    ["plan={", /plan: /],
    ["scale=1024", /no setting 'scale'/],
    ["%ff%=%", /no setting/],
  ]) {
    await follow(page, link);
    assert.match(await text(page, "#error"), message);
    assert.equal(await page.locator("#error *").count(), 0);
    assert.equal(await drawn(page), first);
  }
  await press(page, "New seed");
  assert.equal(await text(page, "#error"), "");
});

test("a link is not lost to the page's own update of the address", async (t) => {
  const page = await open(t);
  // The update waits on a timer, which may run out between the link's arrival and its event.
  await page.waitForURL(/delve/);
  const outcome = await page.evaluate(() => new Promise((done) => {
    const [wait, due] = [window.setTimeout, []];
    window.setTimeout = (task) => void due.push(task);
    document.getElementById("speed").oninput();
    window.setTimeout = wait;
    addEventListener("hashchange", () => done({ timers: due.length, hash: location.hash }), { once: true });
    location.hash = "generator=prim";
    for (const task of due) task();
  }));
  assert.deepEqual(outcome, { timers: 1, hash: "#generator=prim" });
  assert.equal(await text(page, "#title"), "Prim");
});

test("the keyboard reaches everything", async (t) => {
  const page = await open(t);
  const type = async (...keys) => {
    for (const key of keys) await act(page, page.keyboard.press(key));
  };
  await type("Tab", "Tab", "Tab", "Tab", "ArrowRight");
  assert.equal(await text(page, "#title"), "Cyclic");
  await type("Tab", "ArrowDown", "ArrowDown", "Shift+ArrowLeft");
  assert.match(await text(page, "#probe"), /at 32,25/);
  for (const control of await page.locator(":is(#view, #controls, #takeaway) :is(input, select, button, pre, textarea):visible").all()) {
    await page.keyboard.press("Tab");
    assert.ok(await control.evaluate((e) => e === document.activeElement && Boolean(e.ariaLabel || e.labels?.length || e.textContent)));
  }
});

// The map: probing, zooming, growth, endless worlds, files and paper.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const {
  act, button, colorAt, download, drawn, follow, levelOf, open, placeOf, pointAt, press, results, shoot, slider, text, textMap,
} = require("./harness.cjs");

const usual = [81, 49];
const stepOf = async (page) => Number((await text(page, "#phase")).match(/step (\d+) of/)?.[1] ?? Infinity);
const sizeOfPng = (bytes) => [bytes.readInt32BE(16), bytes.readInt32BE(20)];

/** The fewest steps to a tile, for a player who must hold a lock's key to enter it. */
function fewestSteps({ tiles, layout }, goal) {
  const kindAt = (list, x, y) => list.find((it) => it.x === x && it.y === y)?.kind;
  const steps = new Map([[`${layout.start.x},${layout.start.y},0`, 0]]);
  for (const [state, count] of steps) {
    const [x, y, keys] = state.split(",").map(Number);
    if (x === goal.x && y === goal.y) return count;
    for (const [nx, ny] of [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]]) {
      const [lock, key] = [layout.locks, layout.keys].map((list) => kindAt(list, nx, ny));
      if (tiles[ny][nx] === "#" || (lock !== undefined && !(keys & (1 << lock)))) continue;
      const next = `${nx},${ny},${keys | (key === undefined ? 0 : 1 << key)}`;
      if (!steps.has(next)) steps.set(next, count + 1);
    }
  }
}

test("pointing shows a tile's path and sight, and changes nothing far from them", async (t) => {
  const page = await open(t, "generator=backtracker start=1,1&size=31x21&seed=1");
  const bare = await drawn(page, "#overlay");
  const steps = fewestSteps(await levelOf(page), { x: 25, y: 15 });
  assert.match(await pointAt(page, { x: 25, y: 15 }, [31, 21]), RegExp(`^floor at 25,15 · ${steps} steps · sees`));
  const covered = () => page.$eval("#overlay", (canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height)
    .data.filter((alpha, i) => i % 4 === 3 && alpha > 0).length / canvas.width / canvas.height);
  const onFloor = await covered();
  assert.ok(onFloor > 0.005 && onFloor < 0.15, `it covers ${onFloor} of the stage`);
  assert.equal(await pointAt(page, { x: 24, y: 14 }, [31, 21]), "wall at 24,14");
  assert.ok(Math.abs((await covered()) - onFloor) < 0.005, "the path stays while the pointer crosses a wall");
  await page.mouse.move(0, 0);
  assert.equal(await drawn(page, "#overlay"), bare);
});

test("marks have a legend and names, and the solution fetches the keys", async (t) => {
  const page = await open(t, "generator=bsp&pass=locks count=1&seed=4&solution=true&color-by=distance");
  const level = await levelOf(page);
  const { keys: [key], locks: [lock], markers: [goal] } = level.layout;
  for (const [name, at] of [["key 0", key], ["lock 0", lock], ["goal", goal], ["start", level.layout.start]]) {
    assert.ok((await page.locator("#legend li").allTextContents()).includes(name), name);
    assert.match(await pointAt(page, at, usual), RegExp(`^${name} · `));
  }
  const needed = fewestSteps(level, goal);
  assert.ok(needed > fewestSteps({ ...level, layout: { ...level.layout, locks: [] } }, goal), "the key must be off the way");
  assert.match(await text(page, "#figures"), RegExp(`Steps to the goal${needed}$`));
  await act(page, page.mouse.move(0, 0));
  await shoot(page, "locks");
});

test("terrain and roles are named and exported", async (t) => {
  const page = await open(t, "generator=bsp&seed=1");
  assert.ok(await button(page, "Terrain for Tiled").isHidden());
  await follow(page, "generator=delve&pass=secrets rooms=6 shortcuts=6&size=79x29&seed=1");
  const { layout } = await levelOf(page);
  assert.match(String((await download(page, "TMX")).bytes), /delvekit-terrain\.png/);
  assert.equal((await download(page, "Terrain for Tiled")).name, "delvekit-terrain.png");
  assert.match(await pointAt(page, layout.doors.find(({ secret }) => secret), [79, 29]), /^secret door at/);
  assert.match(await pointAt(page, layout.rooms.find(({ role }) => role === "boss"), [79, 29]), /role: boss/);
});

test("the wheel zooms about the pointer, and a drag pans", async (t) => {
  const size = [501, 501];
  const page = await open(t, "generator=bsp&size=501x501&seed=1");
  const door = (await levelOf(page)).layout.doors.find(({ x, y }) => Math.abs(x - 250) < 30 && Math.abs(y - 250) < 30);
  const before = await placeOf(page, door, size);
  await page.mouse.move(...before);
  await page.mouse.wheel(0, -1200);
  await page.waitForFunction(() => document.getElementById("map").getBoundingClientRect().width > 501 * 10);
  const after = await placeOf(page, door, size);
  assert.ok(Math.hypot(after[0] - before[0], after[1] - before[1]) < 20);
  assert.match(await pointAt(page, door, size), RegExp(`^door at ${door.x},${door.y}`));
  await shoot(page, "zoomed");

  await page.mouse.down();
  await page.mouse.move(after[0] + 100, after[1] - 50);
  await page.mouse.up();
  const moved = await placeOf(page, door, size);
  assert.ok(Math.hypot(moved[0] - after[0] - 100, moved[1] - after[1] + 50) < 2);
  await press(page, "Fit");
  assert.deepEqual(await placeOf(page, door, size), before);
});

test("the page answers while a level is being made, and gives it up for the next", async (t) => {
  const page = await open(t, "generator=wilson&size=1001x1001");
  // No plan within the limits is slow on every machine, so this worker's next job is made endless.
  await page.workers()[0].evaluate(() => {
    self.onmessage = () => {
      for (;;);
    };
  });
  await page.fill("#plan", JSON.stringify({ generator: "caves" }));
  const replaced = page.waitForEvent("worker");
  const wasBusy = await page.evaluate(async () => {
    document.getElementById("apply-plan").click();
    await new Promise(requestAnimationFrame);
    const busy = document.getElementById("view").ariaBusy;
    document.querySelector("[value=rogue]").click();
    return busy;
  });
  assert.equal(wasBusy, "true");
  await replaced;
  assert.equal(await text(page, "#error"), "");
  assert.match(await text(page, "#code"), /dk::Rogue/);
});

test("growth plays, pauses and steps, keeps its place, and ends on the level", async (t) => {
  const page = await open(t, "generator=bsp&seed=2&color-by=room&speed=0");
  const finished = await drawn(page);
  await press(page, "Reset");
  const outlined = () => page.$eval("#overlay", (canvas) => new Int32Array(canvas.getContext("2d")
    .getImageData(0, 0, canvas.width, canvas.height).data.buffer).filter(Boolean).length);
  for (let step = 1, last = 0; step <= 5; ++step) {
    await press(page, "Step");
    assert.equal(await stepOf(page), step);
    // The newest outline is the thickest, so a little is lost as it moves on.
    const now = await outlined();
    assert.ok(now > 0.8 * last, "the partition builds up");
    last = Math.max(last, now);
  }
  await shoot(page, "growing");
  for (const [key, step] of [["ArrowRight", 6], ["ArrowLeft", 5], ["ArrowLeft", 4]]) {
    await page.press("#timeline", key);
    assert.equal(await stepOf(page), step);
  }
  const dusk = await drawn(page);
  await page.selectOption("#palette", "moss");
  assert.equal(await stepOf(page), 4);
  assert.notEqual(await drawn(page), dusk);
  await act(page, page.selectOption("#palette", "dusk"));

  await page.evaluate(async () => {
    const [play, phase] = ["play", "phase"].map((id) => document.getElementById(id));
    play.click();
    while (phase.textContent.includes("step 4 ")) await new Promise(requestAnimationFrame);
    play.click();
  });
  assert.equal(await text(page, "#play"), "Play");
  assert.ok((await stepOf(page)) > 4);

  await slider(page, "Speed").press("End");
  assert.equal(await text(page, "#rate"), "instant");
  await press(page, "Play");
  assert.equal(await drawn(page), finished);
  await page.press("#step", "Enter");
  assert.equal(await stepOf(page), Infinity, "Step stops at the end");

  for (const name of await page.$$eval("#generators input:not([value=flow])", (radios) => radios.map((radio) => radio.value))) {
    await follow(page, `generator=${name}&color-by=distance&step=3`);
    assert.deepEqual([await text(page, "#error"), await stepOf(page)], ["", 3], name);
  }
});

test("an endless world pans by keys and by dragging, and a place keeps its look", async (t) => {
  const size = [80, 50];
  const page = await open(t, "generator=caves&size=80x50&endless=9007199254740993,-5&color-by=distance");
  assert.doesNotMatch(await text(page, "#figures"), /goal/);
  const columns = async (from, to) => (await textMap(page)).split("\n").map((row) => row.slice(from, to));
  const colors = (x) => Promise.all(Array.from({ length: 50 }, (_, y) => colorAt(page, { x, y }, size)));
  const before = [await columns(8, 80), await colors(40)];
  await page.press("#stage", "Shift+ArrowRight");
  assert.equal(await page.inputValue("#corner"), "9007199254741001,-5");
  assert.deepEqual([await columns(0, 72), await colors(32)], before);

  await page.mouse.move(...(await placeOf(page, { x: 40, y: 20 }, size)));
  await page.mouse.down();
  await page.mouse.move(...(await placeOf(page, { x: 30, y: 25 }, size)));
  await page.mouse.up();
  assert.equal(await page.inputValue("#corner"), "9007199254741011,-10");
  const panned = await drawn(page);
  await follow(page, "generator=caves&size=80x50&endless=9007199254741011,-10");
  assert.equal(await drawn(page), panned);

  await follow(page, "generator=backtracker&size=81x49&endless=0,0&walls=thin");
  const even = await drawn(page);
  await follow(page, "generator=backtracker&size=80x48&endless=1,1&walls=thin");
  assert.equal(await drawn(page), even, "thin walls are the world's, wherever the window begins");
});

test("each format downloads, and a puzzle and its answer have two names and any size", async (t) => {
  const page = await open(t, "generator=rogue&size=50x30&seed=5");
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "TXT").click()]);
  assert.equal(saved.suggestedFilename(), "rogue-5.txt");
  assert.match(fs.readFileSync(await saved.path(), "utf8"), /^([#.,+]{50}\n){30}$/);
  for (const [format, pattern] of Object.entries({
    SVG: /<svg [^]*<\/svg>/, TMX: /<map [^]*delvekit-tiles\.png[^]*<\/map>/, TMJ: /"tilesets"/, JSON: /"rooms"/, PNG: /^.PNG/,
  })) {
    const { name, bytes } = await download(page, format);
    assert.equal(name, `rogue-5.${format.toLowerCase()}`);
    assert.match(String(bytes), pattern);
  }
  assert.equal((await download(page, "Tileset for Tiled")).name, "delvekit-tiles.png");
  assert.deepEqual(sizeOfPng((await download(page, "PNG")).bytes), [2000, 1200]);
  await page.check("#solution");
  await page.selectOption("#pixels", "500");
  const { name, bytes } = await download(page, "PNG");
  assert.deepEqual([name, sizeOfPng(bytes)], ["rogue-5-solution.png", [500, 300]]);
});

test("Print gives one page with the puzzle alone, and no hint", async (t) => {
  const page = await open(t);
  for (const [name, link, isWide] of [
    ["thin", "generator=prim openings-cut&size=61x31&walls=thin&color-by=distance", true],
    ["hexagons", "generator=wilson&topology=hexagons columns=20 rows=35", false],
  ]) {
    await follow(page, link);
    const svg = await page.evaluate(() => new Promise((done) => {
      const { createObjectURL } = URL;
      let blob;
      URL.createObjectURL = (it) => createObjectURL((blob = it));
      window.print = () => done(blob.text());
      document.getElementById("print").click();
    }));
    assert.ok(new Set(svg.match(/#[0-9a-f]{6}/gi)).size <= 5, "black, white and the marks");
    const pdf = (await page.pdf({ path: `${results}/${name}.pdf`, preferCSSPageSize: true })).toString("latin1");
    const pages = [...pdf.matchAll(/\/MediaBox \[0 0 ([\d.]+) ([\d.]+)/g)];
    assert.deepEqual(pages.map(([, width, height]) => Number(width) > Number(height)), [isWide]);
  }
});

// The page under a finger on a phone, and in Firefox.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { act, download, drawn, follow, levelOf, open, placeOf, pointAt, press, shoot, text, textMap } = require("./harness.cjs");

const usual = [81, 49];
const phone = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
const boxOf = (page, selector) => page.$eval(selector, (it) => it.getBoundingClientRect().toJSON());

/** Each frame is where the fingers are. They come down at the first, and lift after the last. */
async function touch(page, ...frames) {
  const session = await page.context().newCDPSession(page);
  for (const [i, fingers] of [...frames, []].entries()) {
    const type = i === 0 ? "touchStart" : fingers.length > 0 ? "touchMove" : "touchEnd";
    await act(page, session.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) }));
  }
}

test("it fits a phone, and keeps still", async (t) => {
  const page = await open(t, "", phone);
  await shoot(page, "phone", true);
  const places = new Set();
  for (const speed of ["0", "35", "99", "100"]) {
    await page.fill("#speed", speed);
    places.add(JSON.stringify(await boxOf(page, "#speed")));
  }
  assert.equal(places.size, 1);

  await act(page, page.locator("#solution").tap());
  assert.equal((await boxOf(page, "#stage")).y, 0, "the map stays in sight");
  await shoot(page, "phone-scrolled");
  await follow(page, "generator=growing-tree&pass=locks&size=1001x301");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360));
  assert.ok((await boxOf(page, "#map")).width <= 360);
});

test("a tap probes though it slips, a pinch zooms, and a finger pans", async (t) => {
  const page = await open(t, "generator=caves&endless=0,0&seed=1", phone);
  const rows = (await textMap(page)).split("\n");
  const floor = { x: rows[24].indexOf("...") + 1, y: 24 };
  const [x, y] = await placeOf(page, floor, usual);
  await touch(page, [[x, y]], [[x + 1, y]], [[x + 3, y + 1]]);
  assert.match(await text(page, "#probe"), RegExp(`^floor at ${floor.x},24 · .*sees`));
  assert.equal(await page.inputValue("#corner"), "0,0");
  await touch(page, [[200, y]], [[180, y]], [[160, y]]);
  assert.equal(await page.inputValue("#corner"), "10,0");

  await follow(page, "generator=delve&seed=7");
  const { width } = await boxOf(page, "#map");
  await touch(page, [[160, y], [200, y]], [[140, y], [220, y]], [[120, y], [240, y]]);
  const zoomed = await boxOf(page, "#map");
  assert.ok(Math.abs(zoomed.width / width - 3) < 0.1, `${width} became ${zoomed.width}`);
  await touch(page, [[200, y]], [[170, y]], [[150, y]]);
  assert.ok(Math.abs((await boxOf(page, "#map")).x - zoomed.x + 50) < 2);
  await shoot(page, "phone-zoomed");
});

test("Firefox shows the same levels, and its controls work", async (t) => {
  const page = await open(t, "", { browser: "firefox" });
  await shoot(page, "firefox");
  const reference = await open(t);
  for (const link of ["generator=cyclic&seed=3", "generator=wilson&topology=rings", "generator=bsp&pass=locks&seed=18446744073709551615"]) {
    for (const it of [page, reference]) await follow(it, link);
    assert.deepEqual(await levelOf(page), await levelOf(reference), link);
  }
  assert.match(await pointAt(page, (await levelOf(page)).layout.keys[0], usual), /^key 0 · .* steps/);
  const { width } = await boxOf(page, "#map");
  await page.mouse.wheel(0, -300);
  await page.waitForFunction((width) => document.getElementById("map").getBoundingClientRect().width > 1.2 * width, width);
  await press(page, "Fit");

  const before = await drawn(page);
  await page.fill("[name=min-room]", "7");
  assert.notEqual(await drawn(page), before);
  await follow(page, -1);
  assert.equal(await drawn(page), before);
  assert.match(String((await download(page, "PNG")).bytes), /^.PNG/);
  await press(page, "Reset");
  await press(page, "Step");
  assert.match(await text(page, "#phase"), /step 1 of/);
});

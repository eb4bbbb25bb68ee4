// Prints mazes from Chromium, and measures the ink on the paper.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { delvekit, open, results, run } = require("./harness.cjs");

const dotsInMillimetre = 5;

/** The one page that a maze takes: its size, its dots of ink and its margins, in millimetres. */
async function print(t, name, settings, format = "A4") {
  delvekit(`generate wilson --seed 3 --walls thin --palette paper ${settings} -o ${name}.svg`);
  const page = await open(t, `${name}.svg`);
  const margin = { top: "1cm", right: "1cm", bottom: "1cm", left: "1cm" };
  await page.pdf({ path: `${results}/${name}.pdf`, format, margin, preferCSSPageSize: true });
  assert.match(run("pdfinfo", `${name}.pdf`).toString(), /Pages: +1\n/);

  const picture = run("pdftoppm", `-gray -r ${25.4 * dotsInMillimetre} ${name}.pdf`);
  const [, across, down] = picture.toString("latin1", 0, 20).split(/\s/).map(Number);
  const ink = [];
  picture.subarray(-across * down).forEach((grey, i) => {
    if (grey < 200) ink.push([(i % across) / dotsInMillimetre, Math.floor(i / across) / dotsInMillimetre]);
  });
  const margins = (axis, length) => ink.reduce(
    ([before, after], dot) => [Math.min(before, dot[axis]), Math.min(after, length - dot[axis])], [length, length]);
  const size = [across / dotsInMillimetre, down / dotsInMillimetre];
  return { size, ink, margins: [margins(0, size[0]), margins(1, size[1])] };
}

const near = (a, b) => Math.abs(a - b) < 1.5;

for (const [settings, format, paper, least] of [
  ["--size 31x21", "A4", [210, 297], 10],
  ["--size 201x281", "A4", [210, 297], 10],
  ["--size 31x21 --page a4", "A4", [297, 210], 15],
  ["--size 201x281 --page a4", "A4", [210, 297], 15],
  ["--size 201x281 --page letter", "Letter", [215.9, 279.4], 15],
]) {
  test(`${settings} fills one sheet of ${format}`, async (t) => {
    const { size, margins } = await print(t, settings.replaceAll(/\W/g, ""), settings, format);
    assert.ok(near(size[0], paper[0]) && near(size[1], paper[1]), `the page is ${size}`);
    assert.ok(margins.every(([before, after]) => near(before, after)), `off centre: ${margins}`);
    assert.ok(near(Math.min(...margins.flat()), least), `the margins are ${margins}`);
  });
}

test("the paper round a masked maze is white", async (t) => {
  const { ink } = await print(t, "round", "--size 61 --mask circle --openings-cut --page a4");
  const furthest = ink.reduce((most, [x, y]) => Math.max(most, Math.hypot(x - 105, y - 148.5)), 0);
  assert.ok(furthest > 85 && furthest < 97, `there is ink ${furthest} mm from the middle`);
});

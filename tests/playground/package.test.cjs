// The npm package, once installed. snippets.test.cjs compares its levels with those of C++.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { root, serve, tab } = require("./harness.cjs");
const { load, node, project, run, write } = require("./installed.cjs");

const manual = fs.readFileSync(`${root}/docs/javascript.md`, "utf8");
const blocks = (language) => [...manual.matchAll(RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, "g"))].map(([, code]) => code);

test("the manual's start has ten lines, and all its code runs and passes tsc", async () => {
  const [start] = blocks("js");
  assert.ok(start.trimEnd().split("\n").length <= 10);
  const { generate } = await load();
  assert.ok(node(start).startsWith(generate("delve", { size: [79, 29], seed: 7 }).toText()));
  const all = blocks("js").join("\n");
  assert.match(node(all), /did you mean count/);

  run(`${root}/build/npm/node_modules/.bin/tsc`, "--noEmit", "--strict", "--module", "nodenext", write("main.ts", `${all}
    import type { Layout, Point } from "delvekit";
    const typed: [Layout | null, Point[], Uint8Array] = [level.layout, level.solution(), level.tiles];
    // @ts-expect-error
    level.draw({ palette: "red" });
    // @ts-expect-error
    generate("bsp", { size: 5 });
    // @ts-expect-error
    level.layout?.rooms[0].colour;`));
});

test("the manual's page draws the level that Node does", async (t) => {
  const { generate } = await load();
  write("index.html", `<!doctype html><link rel="icon" href="data:,">${blocks("html")[0]}`);
  const page = await tab(t, await serve(project));
  const { width, height, data } = generate("cyclic", { size: [81, 51], seed: 3 }).draw({ graph: true });
  await page.waitForSelector(`canvas[width="${width}"][height="${height}"]`);
  const sum = await page.$eval("canvas", (canvas) => canvas.getContext("2d")
    .getImageData(0, 0, canvas.width, canvas.height).data.reduce((all, n) => (all * 31 + n) | 0, 0));
  assert.equal(sum, data.reduce((all, n) => (all * 31 + n) | 0, 0));
});

test("a mistake throws an Error with the library's message, and the next call works", async () => {
  const { DelvekitError, generate, Level, Plan } = await load();
  const level = generate("bsp", { seed: 1 });
  for (const [mistake, message] of [
    [() => generate("bps"), /bps/],
    [() => generate("bsp min_room=0"), /Bsp: min_room is 0; it must be at least 3/],
    [() => generate("bsp", { size: [2, 2] }), /2x2 grid is too small/],
    [() => generate("bsp", { size: [1e6, 1e6] }), /size/],
    [() => generate("bsp", { size: [40.5, 30] }), /40\.5/],
    [() => generate("bsp", { min_room: 5 }), /no option 'min_room'/],
    [() => generate("bsp", { floor: 1 }), /no floor 1/],
    [() => generate("bsp", { floor: 0.5 }), /whole number/],
    ...[-1, 0.5, NaN, 2 ** 53, 2n ** 64n, null, ""].map((seed) => [() => generate("bsp", { seed }), /^seed is/]),
    [() => generate("{"), /not valid JSON/],
    [() => generate(), /must be an object/],
    [() => new Plan("bsp").maze(), /no topology/],
    [() => new Plan("bsp").window({ x: 0, y: 0 }), /no endless world/],
    [() => new Plan({ generator: "prim", endless: "0,0" }).window({ x: 0, y: 0, size: [5000, 5000] }), /max_tiles/],
    [() => level.findPath({ x: -1, y: 0 }, level.layout.start), /outside the 61x31 grid/],
    [() => level.draw({ scale: 0 }), /scale/],
    [() => level.draw({ scale: 1024 }), /2\^28 pixels/],
    [() => level.draw({ colour: "red" }), /no setting 'colour'/],
    [() => Level.fromJson("{}"), /format|delvekit/],
  ]) {
    assert.throws(mistake, (error) => error instanceof DelvekitError && error instanceof Error && message.test(error.message), String(mistake));
  }
  assert.deepEqual(generate("bsp", { seed: 1 }).tiles, level.tiles);
});

test("a plan and a seed mean the same however they are written", async () => {
  const { generate, Plan } = await load();
  const object = { generator: { type: "bsp", min_room: 5 }, size: "50x30", seed: 9n };
  const text = '{\n"generator": "BSP min-room=5",\n"size": [50, 30],\n"seed": 9\n}\n';
  const { tiles } = generate("bsp min_room=5", { size: [50, 30], seed: 9 });
  for (const plan of [object, text, `\ufeff// mine\r\n${text.replaceAll("\n", "\r\n")}`, new Plan(object)]) {
    for (const options of [{}, { seed: "9" }, { seed: 9n, size: [50, 30] }]) assert.deepEqual(generate(plan, options).tiles, tiles);
  }
  assert.notDeepEqual(generate(object, { seed: 10 }).tiles, tiles);
});

test("levels and plans last, however many others are made", async () => {
  const { generate, Level, Plan } = await load();
  const plan = new Plan({ generator: "delve", locks: 1 });
  const [level, saved] = [plan.generate({ seed: 1 }), plan.generate({ seed: 1 }).toJson()];
  for (let side = 20; side < 120; ++side) assert.equal(generate("prim", { size: [side, 21] }).width, side);
  generate("caves", { size: [3000, 3000] }); // so that the memory grows
  assert.equal(level.toJson(), saved);
  assert.equal(plan.generate({ seed: 1 }).toJson(), saved);
  assert.equal(Level.fromJson(saved).toJson(), saved);
  assert.deepEqual(level.layout, JSON.parse(saved).layout);
});

test("paths, distances and sight agree with a plain search, also on changed tiles", async () => {
  const { catalog, generate, isWalkable, Tile } = await load();
  assert.deepEqual(catalog().tiles.map((name) => Tile[name.replace("_d", "D")]), catalog().tiles.map((_, i) => i));
  for (let seed = 0; seed < 20; ++seed) {
    const level = generate("delve", { size: [61, 31], seed });
    const { start, doors } = level.layout;
    for (const { x, y } of doors.slice(0, 2)) level.tiles[y * 61 + x] = Tile.wall;
    const steps = new Int32Array(61 * 31).fill(-1);
    const queue = [start.y * 61 + start.x];
    steps[queue[0]] = 0;
    for (const at of queue) {
      for (const next of [at - 1, at + 1, at - 61, at + 61]) {
        if (steps[next] < 0 && isWalkable(level.tiles[next])) steps[queue[queue.push(next) - 1]] = steps[at] + 1;
      }
    }
    assert.deepEqual(level.distances(start), steps);
    const last = queue.at(-1);
    assert.equal(level.findPath(start, { x: last % 61, y: Math.floor(last / 61) }).length, steps[last] + 1);
    const seen = level.fieldOfView(start, 3);
    assert.ok(seen.length >= 9 && seen.every(({ x, y }) => Math.hypot(x - start.x, y - start.y) < 4));
    assert.deepEqual([level.at(-1, 5), level.at(61, 5), level.at(5, 31)], [Tile.wall, Tile.wall, Tile.wall]);
  }
});

test("windows overlap rightly, and growth ends on the level", async () => {
  const { Plan } = await load();
  const world = new Plan({ generator: "caves", endless: "0,0" });
  const far = 2n ** 60n;
  const rows = (x, from, to) => world.window({ x, y: -7, size: [40, 20], seed: 2 }).toText().split("\n").map((row) => row.slice(from, to));
  assert.deepEqual(rows(far, 1, 40), rows(far + 1n, 0, 39));
  assert.notDeepEqual(rows(far, 0, 40), rows(far + 1n, 0, 40));

  const plan = new Plan("bsp");
  assert.deepEqual(plan.watch({ seed: 4 }).level.tiles, plan.generate({ seed: 4 }).tiles);
  assert.deepEqual([1, 2, 3].map((step) => plan.watch({ seed: 4, step }).partition.length), [2, 4, 6]);
});

// Our Tiled maps in two game engines. What each got is compared with the same level's JSON.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { before, test } = require("node:test");
const { delvekit, open, results } = require("./harness.cjs");

const kinds = {
  "#": "wall", ".": "floor", ",": "corridor", "+": "door", ":": "hole", "~": "water",
  ";": "shallows", "^": "lava", "=": "bridge", "%": "plants", "!": "secret_door",
};

const levels = {
  plain: "bsp --seed 5 --locks 2 --title <a&\"é\">",
  pillars: "bsp --seed 2 --pass pillars --pass holes",
  joined: "delve --seed 4 --locks 2 --autotile",
  deep: "delve --seed 7 --depth 8",
  shapes: "accretion --seed 3 --pass secrets",
  cyclic: "cyclic --seed 1",
  bare: "caves --seed 1 --endless 5,5 --autotile",
  own: "rogue --seed 1 --tileset art.png --tile-size 24x16 --wall-ids 16-31",
};

before(() => {
  fs.mkdirSync(results, { recursive: true });
  for (const file of ["loaders.html", "phaser.mjs", "excalibur.mjs"]) {
    fs.copyFileSync(`${__dirname}/${file}`, `${results}/${file}`);
  }
  delvekit("generate prim --seed 1 --size 24x8 -o art.png");
  for (const [name, level] of Object.entries(levels)) {
    delvekit(`generate ${level} -o ${name}.json -o ${name}.tmx -o ${name}.tmj`);
  }
});

function objectsOf({ width: stride, layout }) {
  if (!layout) return [];
  const tilesOf = ({ x, y, width = 1, height = 1 }) =>
    Array.from({ length: width * height }, (_, i) => (y + Math.floor(i / width)) * stride + x + (i % width));
  const all = (type, items, nameOf = () => type) => (items ?? []).filter(Boolean).map((item) => ({
    type,
    name: nameOf(item),
    tiles: (item.parts ?? [item.extent ?? item]).flatMap(tilesOf).sort((a, b) => a - b),
  }));
  return [
    ...all("room", layout.rooms, (room) => room.role ?? ""),
    ...all("door", layout.doors, (door) => door.orientation),
    ...all("marker", layout.markers, (marker) => marker.name),
    ...all("key", layout.keys),
    ...all("lock", layout.locks),
    ...all("shortcut", layout.shortcuts, (shortcut) => shortcut.opens_from),
    ...["entrance", "exit", "start"].flatMap((type) => all(type, [layout[type]])),
  ];
}

for (const [loader, formats] of [["phaser", ["tmj"]], ["excalibur", ["tmj", "tmx"]]]) {
  test(`${loader} gets the tiles, the walls and the objects`, { timeout: 240_000 }, async (t) => {
    const page = await open(t, "loaders.html");
    for (const name of Object.keys(levels)) {
      const level = JSON.parse(fs.readFileSync(`${results}/${name}.json`));
      const tiles = [...level.tiles.join("")];
      const solid = tiles.map((tile) => "#:~^".includes(tile));
      for (const file of formats.map((format) => `${name}.${format}`)) {
        await t.test(file, async () => {
          const got = await page.evaluate(async ([from, map]) => (await import(from)).load(map), [`/${loader}.mjs`, file]);
          assert.deepEqual(got.kinds, tiles.map((tile) => kinds[tile]));
          assert.deepEqual(got.solid, solid);
          assert.deepEqual(got.solidByShape, solid);
          assert.deepEqual(got.objects, objectsOf(level));
        });
      }
    }
  });
}

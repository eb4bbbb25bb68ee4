// The code that the page shows, compiled natively, must make the level that the page shows.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { download, follow, open, results, root, textMap } = require("./harness.cjs");

const links = [
  "generator=bsp min-room=4 max-room=9 loop-chance=0.333&size=60x40&seed=18446744073709551615",
  "generator=backtracker start=3,5 openings-entrance=0,1 openings-exit=40,19&size=41x21&seed=1",
  "generator=room-packer max-rooms=12&pass=pillars&pass=holes max-area=4&pass=locks count=2 keys=mixed&seed=3",
  "generator=prim&pass=braid share=0.5&pass=prune share=0.2&pass=loops&pass=connect&seed=4&color-by=order",
  "generator=caves&pass=widen&pass=thicken&seed=4",
  "generator=caves&pass=narrow&pass=locks allow-fewer=true&seed=4",
  "generator=bsp&pass=reshape shapes-halls=5 shapes-pools=lava&pass=lakes shallows=0&pass=shallows&pass=plants&seed=1",
  "generator=bsp&pass=river liquid=chasm&pass=bridges&pass=close-diagonals&pass=secrets&pass=roles&seed=2",
  "generator=delve depth=9 theme=forge&mask=circle&seed=3&color-by=role",
  "generator=delve&endless=-70,100&seed=4",
  "generator=caves&mask=circle&size=70x50&seed=5",
  "generator=caves&endless=-4000000000000000001,9007199254740993&seed=6",
  "generator=bsp&pass=pillars&endless=-70,100&seed=7",
  "generator=backtracker&endless=-9223372036854775808,0&seed=8",
  "generator=kruskal&size=1001x1001&seed=9",
];

test("every generator's snippet makes the page's level natively", async (t) => {
  const page = await open(t);
  const generators = await page.$$eval("#generators input", (radios) => radios.map((radio) => radio.value));
  assert.ok(generators.length >= 19);
  for (const pass of await page.locator("#new-pass option").allTextContents()) {
    assert.ok(links.some((link) => link.includes(`pass=${pass}`)), `no link above has the pass ${pass}`);
  }

  const programs = new Map();  // one for each header that the page names
  for (const link of [...generators.map((name, i) => `generator=${name}&size=80x50&seed=${i}`), ...links]) {
    await follow(page, link);
    assert.equal(await page.textContent("#error"), "", link);
    const [top, statements] = (await page.textContent("#code")).split("\n\n");
    const { properties, ...json } = JSON.parse((await download(page, "JSON")).bytes);
    const block = `{\n${statements}print(grid${link.includes("endless") ? "" : ", level"});\n}\n`;
    programs.set(top, [...programs.get(top) ?? [], { link, json, block, text: await textMap(page) }]);
  }
  for (const [includes, levels] of programs) checkNatively(includes, levels);
});

function checkNatively(includes, levels) {
  const body = levels.map(({ block }) => block).join("");
  const program = path.join(results, "snippets");
  fs.writeFileSync(`${program}.cpp`, `${includes}
    void print(const dk::Grid& grid, const auto&... level);
    int main() {\n${body}}
    #include <cstdio>
    #include <delvekit/io/json.hpp>
    void print(const dk::Grid& grid, const auto&... level) {
      std::printf("%s\\f%s\\f", dk::to_text(grid).c_str(), dk::to_json(grid, level...).c_str());
    }\n`);
  execFileSync("g++", ["-std=c++20", "-Wall", "-Wextra", "-Wconversion", "-Werror",
    `-I${root}/include`, `${program}.cpp`, "-o", program]);
  const printed = String(execFileSync(program, { maxBuffer: 1 << 26 })).split("\f");
  for (const { link, json, text } of levels) {
    assert.ok(printed.shift() === text, `the tiles differ for ${link}`);
    const { properties, ...native } = JSON.parse(printed.shift());
    assert.deepEqual(native, json, `the layouts differ for ${link}`);
  }
}

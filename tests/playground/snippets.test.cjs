// The code that the page shows must make the level that the page shows, in each language. So must
// the links of release 1.0.
const assert = require("node:assert/strict");
const { createHash } = require("node:crypto");
const fs = require("node:fs");
const { test } = require("node:test");
const { follow, levelOf, open, root, text, textMap } = require("./harness.cjs");
const { node, project, run, write } = require("./installed.cjs");
const oldLinks = require("./old-links.cjs");

const newLinks = [
  "generator=bsp&pass=reshape shapes-halls=5 shapes-pools=lava&pass=lakes shallows=0&pass=shallows&pass=plants&seed=1",
  "generator=bsp&pass=river liquid=chasm&pass=bridges&pass=close-diagonals&pass=secrets&pass=roles&seed=2",
  "generator=accretion&pass=wide-ways&seed=2",
  "generator=delve depth=9 theme=forge&mask=circle&seed=3&color-by=role",
  "generator=delve&endless=-70,100&seed=crypt",
  "generator=cyclic rooms=12&seed=3",
];

/** The page gives these as a plan in C++ too, so here is the same with types. */
const planned = {
  [`generator=${encodeURIComponent(String.raw`{"type":"flow","rooms":["a\"\"\"??/\\","é"],"ways":[[0,1]]}`)}&seed=18446744073709551615`]: String.raw`
    dk::Flow flow;
    flow.add_room(R"(a"""?)" R"(?/\)");
    flow.join(0, flow.add_room("é"));
    dk::Grid grid(81, 49);
    dk::Layout level = dk::generate(grid, dk::Rng(18446744073709551615U), flow);
    print(grid, level);`,
  "generator=wilson&topology=hexagons columns=9 rows=7&seed=5": `
    dk::Maze maze(dk::Hexagons{9, 7});
    dk::generate<dk::Wilson>(maze, dk::Rng(5));
    std::printf("%s\\f", dk::to_json(maze).c_str());`,
  'plan={"generator":"bsp","floors":3}&floor=2&seed=6': `
    dk::Grid grid(61, 31);
    print(grid, dk::Floors(6, grid.size()).generate(grid, 2, dk::Bsp{}).layout);`,
};

/** For each link, the page's level and its code by language. */
const shown = [];

const bare = (level) => ({ ...level, properties: null });

/** A program prints each level as JSON, and a form feed after it. */
function check(levels, printed) {
  assert.ok(levels.length > 0);
  const parts = printed.split("\f");
  for (const [i, { link, level }] of levels.entries()) assert.deepEqual(bare(JSON.parse(parts[i])), bare(level), link);
}

test("the links of 1.0 give the same levels, and new ones open", async (t) => {
  const page = await open(t);
  const links = [...Object.keys(oldLinks), ...newLinks, ...Object.keys(planned)];
  const names = await page.$$eval("#generators input, #new-pass option", (all) => all.map((it) => it.value.replaceAll("_", "-")));
  assert.deepEqual(names.filter((name) => !links.some((link) => link.includes(name))), [], "no link above has these");
  for (const link of links) {
    await follow(page, link);
    assert.equal(await text(page, "#error"), "", link);
    if (link in oldLinks) assert.equal(createHash("sha256").update(await textMap(page)).digest("hex").slice(0, 12), oldLinks[link], link);
    const code = await page.$eval("#language", (select) => Object.fromEntries([...select.options].map(({ value }) => {
      select.value = value;
      select.dispatchEvent(new Event("input"));
      return [value, document.getElementById("code").textContent];
    })));
    shown.push({ link, code, level: await levelOf(page) });
  }
});

/** The snippets without their first line, each through `wrap`, which is also told what it makes. */
const bodies = (language, wrap) => shown.map(({ code, level }) =>
  wrap(code[language].replace(/^.*\n/, ""), level.topology ? "maze" : "level")).join("\n");

test("JavaScript, with the installed package", () => {
  const all = bodies("JavaScript", (body, made) => `{ ${body} process.stdout.write(${made}.toJson() + "\\f"); }`);
  check(shown, node(`${shown[0].code.JavaScript.split("\n")[0]}\n${all}`));
});

test("C++", () => {
  const designed = "#include <delvekit/level_design.hpp>\nnamespace dk = delvekit;";
  // One program for each header that the page names.
  for (const [top, levels] of Map.groupBy(shown, ({ link, code }) => (link in planned ? designed : code["C++"].split("\n\n")[0]))) {
    const blocks = levels.map(({ link, code, level }) =>
      `{ ${planned[link] ?? `${code["C++"].split("\n\n")[1]} print(grid${level.layout ? ", level" : ""});`} }`);
    write("main.cpp", `${top}
      #include <cstdio>
      ${top === designed ? "#include <delvekit/topologies.hpp>" : ""}
      void print(const dk::Grid& grid, const auto&... level);
      int main() {\n${blocks.join("\n")}\n}
      #include <delvekit/io/json.hpp>
      void print(const dk::Grid& grid, const auto&... level) { std::printf("%s\\f", dk::to_json(grid, level...).c_str()); }\n`);
    run("g++", "-std=c++20", "-Wall", "-Wextra", "-Wconversion", "-Werror", `-I${root}/include`, "main.cpp", "-o", "main");
    check(levels, run("./main"));
  }
});

// The other languages need what .ci/bindings leaves behind.
const built = process.env.DELVEKIT_BINDINGS_CHECKOUT ?? root;
const prefix = `${built}/build/bindings/installed`;
const python = `${built}/build/bindings/venv/bin/python`;

function needs(file) {
  const skip = !fs.existsSync(file);
  if (skip) console.log("-- Skipping a language of the playground's snippets: .ci/bindings has not run"); // for .ci/summary
  return { skip };
}

test("C", needs(prefix), () => {
  const all = bodies("C", (body, made) =>
    `{ ${body} printf("%s\\f", ${made === "maze" ? made : "dk_level_write(level, DK_JSON, &error)"}); }`);
  write("main.c", `${shown[0].code.C.split("\n")[0]}\n#include <stdio.h>\nint main(void) {\n${all}\n}\n`);
  run("gcc", "-std=c99", "-Wall", "-Werror", `-I${prefix}/include`, "main.c", `-L${prefix}/lib`, `-Wl,-rpath,${prefix}/lib`, "-ldelvekit_c", "-o", "main");
  check(shown, run("./main"));
});

test("Python", needs(python), () => {
  const all = bodies("Python", (body, made) => `${body}print(${made}.to_json(), end="\\f")`);
  check(shown, run(python, "-X", "utf8", write("main.py", `${shown[0].code.Python.split("\n")[0]}\n${all}`)));
});

test("C#", needs(prefix), () => {
  const all = bodies("C#", (body, made) => `{ ${body} System.Console.Write(${made === "maze" ? made : "level.ToJson()"} + "\\f"); }`);
  write("Main.cs", `${shown[0].code["C#"].split("\n")[0]}\nclass Snippets { static void Main() {\n${all}\n} }`);
  fs.copyFileSync(`${built}/bindings/csharp/Delvekit.cs`, `${project}/Delvekit.cs`);
  write("Main.csproj", `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
    <OutputType>Exe</OutputType><TargetFramework>net10.0</TargetFramework><NuGetAudit>false</NuGetAudit>
    </PropertyGroup></Project>`);
  const home = `${built}/build/languages/lib/dotnet`;
  const dotnet = (...args) => run("env", `DOTNET_ROOT=${home}`, `DOTNET_CLI_HOME=${project}`, `LD_LIBRARY_PATH=${prefix}/lib`,
    "DOTNET_CLI_TELEMETRY_OPTOUT=1", "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1", "DOTNET_GENERATE_ASPNET_CERTIFICATE=false",
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1", "DOTNET_LTTNG=0", "LC_ALL=C.UTF-8", `${home}/dotnet`, ...args);
  dotnet("build", "--disable-build-servers", "-o", "net");
  check(shown, dotnet("net/Main.dll"));
});

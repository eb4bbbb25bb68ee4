// The code that makes a level, in each language. All but the C++ hold the plan as JSON.

const linesOf = (json) => json.trimEnd().split("\n");

/** `next` is how the floor follows the seed, if the plan has floors. */
const floorOf = ({ floors, settings }, next) => (floors > 0 ? `${next}${settings.floor}` : "");

function javascript(level) {
  const seed = `${level.seed}${level.seed > Number.MAX_SAFE_INTEGER ? "n" : ""}`;
  return `import { Plan } from "delvekit";

const plan = new Plan(${level.json.trimEnd()});
const ${level.isMaze ? "maze = plan.maze" : "level = plan.generate"}({ seed: ${seed}${floorOf(level, ", floor: ")} });
`;
}

const python = (level) => `import delvekit

plan = r"""${level.json.trimEnd()}"""
${level.isMaze ? "maze = delvekit.generate_maze" : "level = delvekit.generate"}(plan, seed=${level.seed}${floorOf(level, ", floor=")})
`;

const csharp = (level) => `using Delvekit;

var plan = new Plan(@"${level.json.trimEnd().replaceAll('"', '""')}");
${level.isMaze ? "string maze = plan.MazeJson" : "var level = plan.Generate"}(${level.seed}${floorOf(level, ", floor: ")});
`;

function c(level) {
  // Two question marks could begin a trigraph.
  const text = linesOf(level.json).map((line) => `  ${JSON.stringify(line).replace(/(?<=\?)\?/g, "\\?")}`).join("\n");
  const make = level.isMaze ? `char* maze = dk_maze_write(plan, ${level.seed}u, DK_JSON, &error);`
    : `dk_level* level = dk_generate(plan, 0, 0, ${level.seed}u, ${level.settings.floor}, &error);`;
  return `#include <delvekit.h>

dk_error error;
dk_plan* plan = dk_plan_read(
${text}, 0, &error);
${make}
dk_plan_free(plan);
`;
}

export const snippets = { "C++": (level) => level.cpp, C: c, "C#": csharp, JavaScript: javascript, Python: python };

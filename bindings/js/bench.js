// Races one 81x51 Backtracker here against the same in C++. Run `bindings/js/compile` first.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { generate, Plan } from "../../build/playground/package/lib/index.js";

const [rounds, calls, target] = [40, 1000, 2.5];
const inRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const native = inRoot("build/playground/bench-native");
execFileSync("g++", ["-std=c++20", "-O2", `-I${inRoot("include")}`, "-x", "c++", "-", "-o", native], {
  input: `
    #include <chrono>
    #include <cstdio>
    #include <delvekit/delvekit.hpp>
    namespace dk = delvekit;
    int main() {
      double least = 1e9;
      for (int run = 0; run < 5; ++run) {
        const auto start = std::chrono::steady_clock::now();
        for (unsigned seed = 0; seed < ${calls}; ++seed) {
          dk::Grid grid(81, 51);
          dk::Rng rng(seed);
          volatile dk::Tile kept = grid.get(dk::generate<dk::Backtracker>(grid, rng).start);
        }
        const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
        if (time.count() < least) least = time.count();
      }
      std::printf("%f", least / ${calls});
    }`,
});

/** The least of five runs, in microseconds a call. */
const timed = (call) => Math.min(...Array.from({ length: 5 }, () => {
  const start = performance.now();
  for (let seed = 0; seed < calls; ++seed) call(seed);
  return (1000 * (performance.now() - start)) / calls;
}));

const plan = new Plan("backtracker", { size: [81, 51] });
const sides = {
  "C++": () => Number(execFileSync(native)),
  "generate(name, { size, seed })": () => timed((seed) => generate("backtracker", { size: [81, 51], seed })),
  "plan.generate({ seed })": () => timed((seed) => plan.generate({ seed })),
};

// The sides take turns, so that a busy moment slows all alike.
const least = {};
for (let round = 0; round < rounds; ++round) {
  for (const [name, time] of Object.entries(sides)) least[name] = Math.min(least[name] ?? Infinity, time());
}
for (const [name, time] of Object.entries(least)) {
  console.log(`${name.padEnd(32)}${time.toFixed(1).padStart(6)} µs  ${(time / least["C++"]).toFixed(2)}x`);
}
console.log(`The target is at most ${target}x.`);

// The JavaScript side of survey.py.
(async () => {
  const { Level, Plan } = await import("../../build/playground/package/lib/index.js");

  function callFor(call, plan, seed) {
    // The plan remembers its last maze.
    if (call === "maze") return () => plan.maze({ seed: (seed += 1000) });
    if (call === "make") return () => plan.generate({ seed });
    if (call === "layout") return () => plan.generate({ seed }).layout.start;
    const level = plan.generate({ seed });
    const text = level.toJson();
    return { to_json: () => level.toJson(), to_svg: () => level.toSvg(), from_json: () => Level.fromJson(text) }[call];
  }

  for (const job of require("node:fs").readFileSync(0, "utf8").split("\n")) {
    const [, call, seeds, text] = job.match(/(\w+) (\d+) (.*)/);
    const plan = new Plan(text);
    const calls = Array.from({ length: Number(seeds) }, (_, seed) => callFor(call, plan, seed));
    const least = calls.map(() => Infinity);
    for (let round = 0; round < 5; ++round) {
      calls.forEach((timed, seed) => {
        const began = performance.now();
        timed();
        least[seed] = Math.min(least[seed], performance.now() - began);
      });
    }
    console.log((1000 * least.reduce((sum, time) => sum + time)) / least.length);
  }
})();

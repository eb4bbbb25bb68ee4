// The settings say all that the page shows: a plan, a seed, a floor and a look.

export const longestSide = 1001;
export const longestWatchedSide = 255;

export const usual = {
  plan: { generator: "rooms_and_mazes", size: "81x49" },
  seed: "0",
  floor: 0,
  coloring: "tile",
  palette: "dusk",
  thin: false,
  solution: false,
  graph: null, // shown for a Flow or Cyclic, until it is set
};

/** A step of a plan as an object, since one with no options is spelled as its name. */
export const stepOf = (step) => (typeof step === "string" ? { type: step } : step);

/** The text of an endless world's corner, or undefined. */
export const cornerOf = ({ endless }) => (typeof endless === "object" ? endless.corner ?? "0,0" : endless);

/** What the Flow card begins with. */
export const sampleFlow = {
  type: "flow",
  rooms: ["gate", "hall", "armoury", "shrine", "crypt", "vault", "guards", { name: "boss", min_room: 9 }],
  ways: [
    ["gate", "hall", "armoury", "shrine", "crypt"],
    { from: "gate", to: "crypt", kind: "shortcut" },
    { from: "armoury", to: "vault", kind: "secret" },
    { from: "hall", to: "guards", key_room: "crypt" },
    ["guards", "boss"],
  ],
  goal: "boss",
};

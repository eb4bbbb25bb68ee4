// Starts the page, or says why it could not.
import { byId, report } from "./dom.js";

try {
  await import("./app.js");
} catch (error) {
  byId("hint").textContent = "";
  report(`The playground could not start: ${error.message}`);
}

// Turns the mouse, the wheel and fingers into pointing, dragging and zooming.

/** A press that moves less than this many pixels is a tap. */
const slip = 6;

/**
 * `point` gets a place in the window, or null. `drag` gets how far this move went, and the grip,
 * which lasts the whole drag and has the total. `zoom` gets a factor and a place, and says whether
 * it changed anything.
 */
export function follow(target, { point, drag, zoom }) {
  const pressed = new Map();
  let grip = null;

  const placeOf = ({ clientX, clientY }) => ({ x: clientX, y: clientY });

  /** The middle of the fingers, and how far apart they are. */
  function hand() {
    const [a, b = a] = pressed.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
  }

  target.onpointerdown = (event) => {
    if (event.button !== 0) return;
    target.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, placeOf(event));
    if (pressed.size === 1) {
      grip = { x: 0, y: 0, moving: false };
      point(placeOf(event));
    }
  };
  target.onpointermove = (event) => {
    if (pressed.size === 0) return point(placeOf(event));
    if (!pressed.has(event.pointerId)) return;
    const before = hand();
    pressed.set(event.pointerId, placeOf(event));
    const now = hand();
    const by = { x: now.x - before.x, y: now.y - before.y };
    grip.x += by.x;
    grip.y += by.y;
    grip.moving ||= pressed.size > 1 || Math.hypot(grip.x, grip.y) > slip;
    if (!grip.moving) return;
    point(null);
    if (before.spread > 0 && now.spread > 0) zoom(now.spread / before.spread, now);
    drag(by, grip);
  };
  target.onpointerup = target.onpointercancel = (event) => pressed.delete(event.pointerId);
  target.onpointerleave = (event) => event.pointerType === "mouse" && point(null);
  target.addEventListener("wheel", (event) => {
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad comes as a wheel with Ctrl, in small amounts.
    const zoomed = zoom(2 ** (-pixels / (event.ctrlKey ? 100 : 300)), placeOf(event));
    if (zoomed || event.ctrlKey) event.preventDefault();
  }, { passive: false });
}

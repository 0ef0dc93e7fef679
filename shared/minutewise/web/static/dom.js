// Builds elements. A string always becomes a text node, so nothing that users wrote can become markup.

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(make, spec, children) {
  const [tag, ...classes] = spec.split(".");
  const element = make(tag);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    // The page's policy forbids style attributes, but not the object model.
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  element.append(...present(children));
  return element;
}

/** h("a.button", { href }, "Open"). The attributes are optional, and children that are false or null are left out. */
export const h = (spec, ...children) => build((tag) => document.createElement(tag), spec, children);

export const svg = (spec, ...children) =>
  build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), spec, children);

export const fill = (element, ...children) => element.replaceChildren(...present(children));

/** Mark the element as the current one among its like, or clear the mark. */
export function setCurrent(element, current, kind = "true") {
  if (current) element.setAttribute("aria-current", kind);
  else element.removeAttribute("aria-current");
}

/** The control in the container that has been drawn in place of the old one, if any. */
export function twinOf(old, container) {
  const identity = (element) => JSON.stringify([element.ariaLabel, element.href, element.textContent]);
  return [...container.querySelectorAll("a, button, input")].find((element) => identity(element) === identity(old));
}

/**
 * Returns a function that makes the container's children show a list of items. An item that has not changed keeps its
 * element, and one that has keeps the focus.
 */
export function keyedList(container, keyOf, render) {
  let shown = new Map();
  return (items) => {
    const next = new Map();
    for (const item of items) {
      const [key, print] = [keyOf(item), JSON.stringify(item)];
      const old = shown.get(key);
      next.set(key, old?.print === print ? old : { print, element: render(item) });
    }
    const focused = document.activeElement;
    let lostFocus;
    for (const [key, { element }] of shown) {
      if (element.contains(focused)) lostFocus = next.get(key)?.element;
      if (next.get(key)?.element !== element) element.remove();
    }
    let place = container.firstChild;
    for (const { element } of next.values()) {
      if (element === place) place = place.nextSibling;
      else container.insertBefore(element, place);
    }
    if (lostFocus && document.activeElement !== focused) {
      (lostFocus.contains(focused) ? focused : lostFocus.querySelector("a, button"))?.focus({ preventScroll: true });
    }
    shown = next;
  };
}

// Makes elements. Strings only ever become text, never markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @template {HTMLElement | SVGElement} Kind
 * @param {Kind} target
 * @param {string} colour
 */
export function tinted(target, colour) {
  target.style.setProperty("--colour", colour);
  return target;
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * Sets an element's text, unless it has that text: a screen reader would say it again.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  const target = byId(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

/**
 * A patch of colour with its meaning.
 * @param {string} colour
 * @param {string} text
 */
export function swatch(colour, text) {
  return tinted(element("span", "swatch", text), colour);
}

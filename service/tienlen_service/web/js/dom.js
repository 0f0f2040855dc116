// Builds the page's elements. Text only ever becomes text nodes, so no name or message is markup.

/** @typedef {Node | string | false | 0 | undefined} Child A child that is not truthy is left out. */
/** @typedef {Record<string, string | number | boolean | undefined | EventListener>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes `on…` adds a listener, and `--…` sets a CSS variable.
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(assign(document.createElement(tag), attributes), ...children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(assign(element, attributes), ...children);
}

/** @template {HTMLElement | SVGElement} E @param {E} element @param {Attributes} attributes */
export function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value === undefined) element.removeAttribute(name);
    else if (typeof value !== "boolean" || name.startsWith("aria-")) {
      element.setAttribute(name, String(value));
    } else element.toggleAttribute(name, value);
  }
  return element;
}

/** Replaces the children. @template {Element} E @param {E} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
  return element;
}

/**
 * Replaces the children only if their text differs, so that a button among them keeps the focus.
 * @param {Element} element @param {Child[]} children
 */
export function refill(element, ...children) {
  const fresh = fill(html("div"), ...children);
  if (fresh.textContent !== element.textContent) fill(element, ...fresh.children);
}

/** The names whose value is true, for a `class`. @param {Record<string, unknown>} names */
export function classes(names) {
  return Object.keys(names)
    .filter((name) => names[name])
    .join(" ");
}

/** @param {string} name An id in index.html. */
export function icon(name, className = "") {
  const attributes = { class: `icon ${className}`, viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("use", { href: `#${name}` }));
}

/** The look of the main button of a screen or a dialog. */
export const PRIMARY = { class: "primary" };

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {{icon?: string, class?: string}} look
 */
export function button(label, action, look = {}) {
  // A second press is ignored while the first is at work, so that nothing is done twice.
  const onclick = async () => {
    if (element.hasAttribute("aria-busy")) return;
    element.setAttribute("aria-busy", "true");
    try {
      await action();
    } finally {
      element.removeAttribute("aria-busy");
    }
  };
  const attributes = { type: "button", class: `button ${look.class ?? ""}`, onclick };
  const element = html("button", attributes, look.icon && icon(look.icon), label);
  return element;
}

/** A form in which Enter presses a button. @param {HTMLElement} submit @param {Attributes} attributes @param {Child[]} children */
export function form(submit, attributes, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit.click();
  };
  return html("form", { ...attributes, onsubmit }, ...children);
}

/**
 * Keeps an element's size in its CSS variables `--width` and `--height`. They stand in for
 * container queries, which Safari 15 lacks.
 * @param {HTMLElement} element @param {AbortSignal} signal @param {() => void} onResize
 */
export function measure(element, signal, onResize) {
  const observer = new ResizeObserver(() => {
    const { clientWidth, clientHeight } = element;
    assign(element, { "--width": `${clientWidth}px`, "--height": `${clientHeight}px` });
    onResize();
  });
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}

/** Has the browser save a text. @param {string} name @param {string[]} parts */
export function saveFile(name, parts, type = "text/plain") {
  html("a", { href: URL.createObjectURL(new Blob(parts, { type })), download: name }).click();
}

/** A button that shows only an icon. @param {string} label @param {string} name @param {() => unknown} action */
export function roundButton(label, name, action) {
  const element = button("", action, { icon: name, class: "round" });
  return assign(element, { "aria-label": label, title: label });
}

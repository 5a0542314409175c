// Small helpers for the document.

/**
 * Finds the element that a selector names, and checks its type.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * Makes an element. Strings among its children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * Turns markup into nodes. Only the engine's markup may come here: it escapes what users typed.
 * @param {string} markup
 * @returns {DocumentFragment}
 */
export function fromEngine(markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  return template.content;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Acts on a click, but not on the second of a double click, which may land on a button that the
 * first has moved under the pointer.
 * @param {string} selector
 * @param {() => void} action
 */
export function onPress(selector, action) {
  find(selector, HTMLButtonElement).addEventListener("click", (event) => {
    if (event.detail < 2) action();
  });
}

/**
 * Copies text, and says so in a line of the page. A page that is served by plain HTTP has no
 * clipboard, so there the text is shown and selected.
 * @param {string} text
 * @param {HTMLElement} line
 */
export async function copy(text, line) {
  try {
    await navigator.clipboard.writeText(text);
    line.replaceChildren("Copied.");
  } catch {
    const box = Object.assign(make("textarea", ""), { value: text, readOnly: true });
    line.replaceChildren(make("label", "", "Copy it from here:", box));
    box.focus();
    box.select();
  }
}

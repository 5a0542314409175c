// The test in Firefox adds this script to the page. It goes through each view as a user would,
// posts what it saw, and moves on to the next site.

/** @param {string} selector */
const all = (selector) => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(selector)]);

/** @param {() => unknown} condition */
async function until(condition) {
  do await new Promise((resolve) => setTimeout(resolve, 20));
  while (!condition());
}

function settle() {
  return until(() => all("#status")[0].hidden && !all("[aria-busy=true]").some((region) => region.checkVisibility()));
}

/** @param {string} selector */
function press(selector) {
  all(selector)[0].click();
  return settle();
}

/**
 * @param {string} selector
 * @param {string} text
 */
function type(selector, text) {
  const [field] = all(selector);
  field.value = text;
  field.dispatchEvent(new Event("input"));
  return settle();
}

async function tour() {
  await settle();
  await type("#rate", "log n/√n");
  const { verdict } = all("#report")[0].dataset;
  const curves = all("#explore-chart .curve").length;
  const [face] = await document.fonts.load("1em 'Ratecheck Math'");
  const [above, below] = all("#report mfrac > *").map((part) => part.getBoundingClientRect());

  await press("#examples button:last-child");
  await type("#rate", "n ; n log n");
  const compared = all("#explore-chart .curve").length;
  history.back();
  await until(() => all("#rate")[0].value !== "n ; n log n");
  const afterBack = all("#rate")[0].value;

  await press("[data-view=quiz]");
  await press("#restart");
  for (const [index, answer] of [..."ynyynn"].entries()) await press(`[name=question-${index}][value=${answer}]`);
  await press("#reveal");
  const score = all("#score")[0].textContent;

  await press("[data-view=key]");
  await type("#key-text", "rate,answer\n1/n,yes\n1/√n,yes");
  const rows = all("#results .mark").map((mark) => mark.textContent);
  return { verdict, curves, fractionIsStacked: above.bottom <= below.top, font: face.status, compared, afterBack, score, rows };
}

await fetch("/seen", { method: "POST", body: JSON.stringify(await tour().catch(String)) });
const next = new URLSearchParams(location.search).get("next");
if (next) location.href = next;

export {};

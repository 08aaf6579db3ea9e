// Decides from its markup whether a page is private: the twin of sour.privacy.pages.

/**
 * In code points, spaces aside.
 * @param {Element} element
 */
function lengthOf(element) {
  return (element.textContent ?? "").replace(/[\s\uDC00-\uDFFF]+/g, "").length;
}

/**
 * @param {Element} body
 * @param {string} leftOut
 */
function lengthWithout(body, leftOut) {
  return [...body.querySelectorAll(leftOut)]
    .filter((element) => !element.parentElement?.closest(leftOut))
    .reduce((rest, element) => rest - lengthOf(element), lengthOf(body));
}

/**
 * @param {Element} body
 * @param {PageSigns} signs
 * @param {boolean} withForms Some frameworks wrap a whole article in one form.
 */
function proseLength(body, signs, withForms = false) {
  const leftOut = `${signs.not_prose}, ${signs.beside_the_content}${withForms ? "" : ", form"}`;
  return lengthWithout(body, leftOut);
}

/**
 * @param {Element} body
 * @param {PageSigns} signs
 */
function isMainlyAForm(body, signs) {
  const fields = [...body.querySelectorAll(signs.secret_fields)].filter(
    (field) => !field.closest("[hidden]"),
  );
  if (!fields.length) return false;
  const article = body.querySelector("article");
  const beside = fields.every(
    (field) =>
      field.closest(signs.beside_the_content) || (article && !field.closest("main, article")),
  );
  const least = beside ? signs.least_prose_with_form_beside : signs.least_prose;
  return proseLength(body, signs, beside) < least;
}

/**
 * @param {Element} body
 * @param {PageSigns} signs
 */
function isSignedIn(body, signs) {
  const target = new RegExp(signs.sign_out_target);
  const label = new RegExp(signs.sign_out_label);
  return [...body.querySelectorAll(signs.sign_out_controls)].some(
    (control) =>
      target.test(
        (control.getAttribute("href") || control.getAttribute("action") || "").toLowerCase(),
      ) || label.test((control.textContent ?? "").trim().replace(/\s+/g, " ").toLowerCase()),
  );
}

/**
 * @param {Element} body
 * @param {PageSigns} signs
 * @param {() => Promise<boolean>} isNoStore Asked only when it matters, since it may have to wait.
 * @returns {Promise<Sign | null>}
 */
async function privateSign(body, signs, isNoStore) {
  if (isMainlyAForm(body, signs)) return "form";
  return isSignedIn(body, signs) && (await isNoStore()) ? "signed_in" : null;
}

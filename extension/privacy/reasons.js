// Why a page's own signs keep it out, in the words that the host uses.

/** @type {Record<Sign, string>} */
export const SIGN_REASONS = {
  form: "it is a sign-in or payment form",
  signed_in: "it is a signed-in page that asks not to be stored",
  no_store_file: "it is a file that asks not to be stored",
};

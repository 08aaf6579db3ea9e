// The settings that take more than one request.

import { offerToPurge } from "../shared/actions.js";
import { askHost } from "../shared/background-link.js";
import { confirmed, remark, remarkingFailure } from "../shared/dialogs.js";
import { counted } from "../shared/words.js";

/** @type {Record<string, (fields: Record<string, string>) => Promise<void>>} By the form's id. */
const FORMS = {
  async "add-rule"({ site, rule }) {
    const [typed, action] = [site.trim(), /** @type {SiteAction} */ (rule)];
    // Sent directly, so that the host's objection to a name can be shown.
    await askHost({ type: "set_rule", site: typed, action });
    if (action === "block")
      await offerToPurge(new URL(typed.includes("://") ? typed : `http://${typed}`).hostname);
  },

  async retention(fields) {
    const days = Number(fields.days) || null;
    const count = await askHost({ type: "set_retention", days, count_only: true });
    const where = fields.synced ? " Your other machines keep theirs." : "";
    const detail = `${counted(count, "page")} will be erased for good now, and more as they age.${where}`;
    const answers = { yes: "Forget", no: "Cancel" };
    if (days && !(await confirmed("Forget old pages?", detail, answers))) return;
    await askHost({ type: "set_retention", days });
    remark(days ? "Old pages will be forgotten." : "Pages are kept until you forget them.");
  },

  async model({ model }) {
    await askHost({ type: "set_model", model: model || null });
    // The browser connects again by itself, which starts the daemon with the new model.
    await askHost({ type: "stop" });
    remark("The host is starting again with that choice.");
  },
};

export function handleSettings() {
  document.addEventListener("submit", ({ target: form }) => {
    if (!(form instanceof HTMLFormElement) || !Object.hasOwn(FORMS, form.id)) return;
    const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
    void remarkingFailure(async () => {
      await FORMS[form.id](fields);
      if (form.id === "add-rule") form.reset();
    });
  });
}

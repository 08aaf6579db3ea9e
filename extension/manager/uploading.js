// Sends a file to the host in parts, and follows its import.

import { askHost } from "../shared/background-link.js";
import { SourError } from "../shared/errors.js";
import { sleep } from "../shared/sleep.js";

const PART_BYTES = 2 * 1024 * 1024;
const ASK_EVERY_MS = 200;
const SENDING_SHARE = 0.1;

/** @param {Blob} blob */
async function base64(blob) {
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = () => reject(new SourError("bad_input", "The file cannot be read."));
    reader.readAsDataURL(blob);
  });
  const url = String(reader.result);
  return blob.size ? url.slice(url.lastIndexOf(",") + 1) : "";
}

/**
 * @param {File} file
 * @param {(fraction: number) => void} onProgress
 */
export async function importFile(file, onProgress) {
  const upload = crypto.randomUUID();
  for (let offset = 0; offset === 0 || offset < file.size; offset += PART_BYTES) {
    const data = await base64(file.slice(offset, offset + PART_BYTES));
    await askHost({ type: "upload", upload, offset, data });
    onProgress((SENDING_SHARE * offset) / (file.size || 1));
  }
  await askHost({ type: "import_upload", upload, name: file.name.slice(-255) });
  for (;;) {
    const { fraction = 0, imported, failure } = await askHost({ type: "get_upload_state", upload });
    if (failure) throw new SourError("bad_input", failure);
    if (imported) return imported;
    onProgress(SENDING_SHARE + (1 - SENDING_SHARE) * fraction);
    await sleep(ASK_EVERY_MS);
  }
}

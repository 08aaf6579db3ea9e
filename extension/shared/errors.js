// The failure that reaches the person.

export class SourError extends Error {
  /**
   * @param {string} code One of the host's error codes.
   * @param {string} message The cause and the fix.
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }

  /** @param {unknown} error */
  static from(error) {
    if (error instanceof SourError) return error;
    return new SourError("internal", error instanceof Error ? error.message : String(error));
  }
}

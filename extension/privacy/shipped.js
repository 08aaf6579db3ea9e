// The rule set that ships with SOUR. The host reads the same file.

import shipped from "./shipped.json" with { type: "json" };

export const SHIPPED = shipped;

import base from "../playwright.config";

export default { ...base, testMatch: "*.bench.ts", reporter: "dot", timeout: 600_000 };

// Runs in the extension host beside Waypoint. It does what the benchmark writes to ~/order, and answers in ~/answer.
const fs = require("node:fs");
const { homedir } = require("node:os");
const { join } = require("node:path");
const { monitorEventLoopDelay } = require("node:perf_hooks");
const vscode = require("vscode");

const delay = monitorEventLoopDelay({ resolution: 1 });
const answer = (value) => fs.writeFileSync(join(homedir(), "answer"), JSON.stringify(value));

const ORDERS = {
  async activate() {
    delay.enable();
    await new Promise((resolve) => setTimeout(resolve, 50));
    const at = Date.now();
    await vscode.extensions.getExtension("waypoint.waypoint").activate();
    return at;
  },
  hold() {
    const longest = delay.max / 1e6;
    delay.reset();
    return longest;
  },
};

exports.activate = () => {
  const file = join(homedir(), "order");
  fs.watch(file, async () => {
    const order = ORDERS[fs.readFileSync(file, "utf8")];
    if (!order) return;
    fs.writeFileSync(file, "");
    answer(await order());
  });
  answer("ready");
};

// What Waypoint is compared with: three ways to read every transcript of the home folder's config dir.
import { readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";

const projects = join(homedir(), ".claude", "projects");
const files = readdirSync(projects, { recursive: true })
  .filter((name) => name.endsWith(".jsonl"))
  .map((name) => join(projects, name));

const READERS = {
  bare: () => {
    for (const file of files) readFileSync(file);
  },
  parse: () => {
    for (const file of files) for (const line of readFileSync(file, "utf8").split("\n")) if (line) JSON.parse(line);
  },
  sdk: async () => {
    const { getSessionMessages } = await import("@anthropic-ai/claude-agent-sdk");
    let messages = 0;
    for (const file of files) {
      const dir = join(homedir(), /project-\d+$/.exec(dirname(file))[0]);
      messages += (await getSessionMessages(basename(file, ".jsonl"), { dir })).length;
    }
    if (messages === 0) throw new Error("Anthropic's reader found no message.");
    console.log(`${messages} messages`);
  },
};

await READERS[process.argv[2]]();

// What Waypoint is compared with: Anthropic's ways to list and to read the sessions of the home folder's config dir.
import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";

import { getSessionMessages, listSessions } from "@anthropic-ai/claude-agent-sdk";

const READERS = {
  list: async () => (await listSessions()).length,
  async read() {
    const files = readdirSync(join(homedir(), ".claude", "projects"), { recursive: true });
    let messages = 0;
    for (const file of files.filter((name) => name.endsWith(".jsonl")))
      messages += (await getSessionMessages(basename(file, ".jsonl"))).length;
    return messages;
  },
};

if ((await READERS[process.argv[2]]()) === 0) throw new Error("Anthropic's reader found nothing.");

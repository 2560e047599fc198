// The facts behind each session's verdict. They need the texts of its edits, which cost a second read.

import { computed, type ReadonlySignal } from "@preact/signals-core";
import { OPEN } from "../../core/progress/history";
import { workOf } from "../../core/progress/planWork";
import { hasTurnEnded } from "../../core/progress/summary";
import { receiptOf } from "../../core/receipt/receiptOf";
import { type VerdictFacts, verdictFactsOf } from "../../core/receipt/verdict";
import { cwdOf } from "../../core/session/session";
import type { WorkTexts } from "../scan/workTexts";
import { family, stable } from "./graph";
import type { SessionGraph, SessionNode } from "./sessions";

/** `none` while a turn runs and where no verdict is wanted, and `unread` until the session's work has been read. */
type KnownFacts = VerdictFacts | "none" | "unread";

/** Gives a session's facts by its id. */
export type VerdictGraph = (id: string) => ReadonlySignal<KnownFacts>;

function readFacts(node: SessionNode, texts: WorkTexts): VerdictFacts {
  const work = workOf([{ session: node.id, from: 0, until: OPEN }], () => node.log(), []);
  return receiptOf(
    { subject: { kind: "session", id: node.id }, span: { kind: "all" } },
    { ...texts.recordOf(work, cwdOf(node.session.value)), title: "", heading: "", served: {}, subagentsMissing: 0 },
    texts.others,
  ).verdictFacts;
}

export function verdictGraph(sessions: SessionGraph, texts: WorkTexts): VerdictGraph {
  const { index, scope } = sessions.transcripts;
  return family((id) => {
    const node = sessions.node(id);
    const isDue = computed(() => !scope.skipsVerdicts && hasTurnEnded(node.session.value, node.digest.value));
    return stable(() => {
      if (!isDue.value) return "none";
      const stamp = node.logStamp.value;
      const read = (): VerdictFacts => readFacts(node, texts);
      return sessions.unlessFaulty<KnownFacts>(id, verdictFactsOf([], [], []), () => {
        if (node.registration.value) return node.isWhole.value ? read() : "unread";
        return node.isWhole.value
          ? index.remember("verdicts", id, stamp, read)
          : (index.get<VerdictFacts>("verdicts", id, stamp) ?? "unread");
      });
    });
  });
}

import { WAIT_ICONS } from "../../src/core/view/icons";
import { dialogForm } from "../../src/core/view/panel/answering";
import { busyView } from "./views";

const options = (...pairs) => pairs.map(([label, description]) => ({ label, description }));

export const QUESTIONS = {
  kind: "question",
  questions: [
    {
      question: "Which default burst size?",
      multiSelect: false,
      options: options(["50", "matches today’s throttle"], ["100", "room for batch clients"]),
    },
    { question: "Which routes?", multiSelect: true, options: options(["Search", ""], ["Checkout", ""]) },
  ],
};
export const permission = (text) => ({
  kind: "permission",
  tool: "Bash",
  reason: "This command requires approval",
  format: "command",
  text,
  details: [],
});
export const EDIT = {
  ...permission("@@ -1,2 +1,2 @@\n // Limits\n-export const burst = 50;\n+export const burst = 100; \u202e"),
  tool: "Edit",
  format: "diff",
  details: [{ name: "file_path", value: "/repo/src/limits/defaults.ts" }],
};
export const APPROVAL = { kind: "approval", plan: "# Rate limiter\n\n### 1. Token bucket\n", path: null };
export const BOX = { id: "box", session: "main", title: "Reply to “Limiter”", opening: "", text: "", comments: null };

export const plainCard = (key, rest) => ({
  ...busyView.waits[0],
  key,
  text: [],
  lines: [],
  actions: busyView.waits[0].actions.slice(0, 1),
  ...rest,
});

export function formCard(id, request, key = id) {
  const icon = WAIT_ICONS[request.kind];
  return plainCard(key, {
    icon,
    isDialog: true,
    source: "Invoice export",
    form: dialogForm({ id, session: "main", request }),
  });
}

export const waitingFor = (...waits) => ({ ...busyView, waits });

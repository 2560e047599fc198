import { parentPort } from "node:worker_threads";
import { causeOf } from "../system/errors";
import { LocalScanService } from "./scan/localScanService";
import type { Reply, Request } from "./scan/protocol";
import type { Scope } from "./scan/scope";

const post = (reply: Reply): void => parentPort?.postMessage(reply);

function serve(scope: Scope): void {
  const scanService = new LocalScanService(
    { scope, now: Date.now, mode: "watch" },
    {
      onScan: (scan) => post({ kind: "scan", scan }),
      onFailure: (message) => post({ kind: "failure", message }),
    },
  );
  parentPort?.on("message", async ({ id, method, args }: Request) => {
    try {
      post({ kind: "answer", id, value: await Reflect.apply(scanService[method], scanService, args) });
    } catch (error) {
      post({ kind: "refusal", id, message: causeOf(error) });
    }
  });
}

parentPort?.once("message", serve);

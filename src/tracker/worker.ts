// The worker thread, which serves a `LocalScanService` to a `WorkerScanService`.
import { parentPort, workerData } from "node:worker_threads";
import { createBirpc } from "birpc";
import { LocalScanService } from "./scan/localScanService";
import { type MessageListener, scanEncoder } from "./scan/scanMessages";
import type { ScanService } from "./scan/scanService";

const encode = scanEncoder();

const service: ScanService = new LocalScanService(
  { scope: workerData, now: Date.now, mode: "watch", makesTrails: true },
  { onScan: (scan) => host.onScan(encode(scan)), onFailure: (message) => host.onFailure(message) },
);

const host = createBirpc<MessageListener, ScanService>(service, {
  post: (message) => parentPort?.postMessage(message),
  on: (receive) => parentPort?.on("message", receive),
  eventNames: ["onScan", "onFailure"],
  bind: "functions",
});

// What crosses between the extension host's thread and the worker. All of it is plain data. The first message to
// the worker is its `Scope`, and all later ones are requests.
import type { Scan } from "../../core/scan";
import type { ScanService } from "./scanService";

export type Method = Exclude<keyof ScanService, "dispose">;

export interface Request {
  id: number;
  method: Method;
  args: unknown[];
}

export type Reply =
  | { kind: "scan"; scan: Scan }
  | { kind: "failure"; message: string }
  | { kind: "answer"; id: number; value: unknown }
  | { kind: "refusal"; id: number; message: string };

import { workerData } from "node:worker_threads";
import { readAhead } from "../sources/claude/readAhead";

readAhead(workerData);

import { workerData } from "node:worker_threads";
import { readAhead } from "../sources/claude/readAhead";
import { tuneEngine } from "./engine";

tuneEngine();
readAhead(workerData);

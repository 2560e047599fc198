import { ignore } from "../../sources/failure";
import { readOptions } from "../../sources/store/options";
import { configDir } from "../settings";

/** From options.json, as the companion has it. That reports a faulty file, which here would repeat at every key. */
export const sizeLimit = (): number => readOptions(configDir(), ignore).sizeLimit;

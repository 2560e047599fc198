import { rmSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { LocalScanService } from "../../src/tracker/scan/localScanService";
import { scopeOf } from "../support/configDir";
import { scratchHome } from "../support/scan";
import * as t from "../support/transcript";

test("the search answers at once, and then follows sessions that work, are gone or are forgotten", async () => {
  const home = scratchHome();
  const live = home.session().add(t.prompt("Rotate keys"), t.reply("Done.")).live();
  const ended = home.session().add(t.prompt("Export orders"), t.reply("Done."));
  const listener = { onScan() {}, onFailure: expect.unreachable };
  const service = new LocalScanService({ scope: scopeOf(home), now: Date.now, mode: "once" }, listener);
  onTestFinished(() => service.dispose());
  const ask = (text) => service.search({ text, everywhere: false, limit: 10 });
  const soon = (text) => expect.poll(() => ask(text), { timeout: 10_000 });

  await service.refresh();
  expect(await ask("orders")).toEqual({ results: [], indexing: 0 });
  await soon("orders").toMatchObject({ results: [{ session: ended.id }], indexing: null });

  live.add(t.prompt("Now the zebra"), t.reply("Done."));
  rmSync(ended.transcript);
  await service.refresh();
  await soon("zebra").toMatchObject({ results: [{ session: live.id, turn: 2 }] });
  expect((await ask("orders")).results).toEqual([]);

  await service.write("forgetSession", live.id, Date.now());
  expect((await ask("zebra")).results).toEqual([]);
});

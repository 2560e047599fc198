// What a window runs of the channel, without the editor. `Listener` bundles and starts it.
import { trackerFor } from "../../../src/cli/tracking";
import { watchTranscript } from "../../../src/tracker/answers/arrival";
import { Channel } from "../../../src/tracker/answers/channel";

const [configDir] = process.argv.slice(2);
const tracker = trackerFor({ all: true, offline: true, "config-dir": [configDir] }, "watch");
const publish = () => process.send({ state: channel.state });
const channel = new Channel({
  registrationOf: (session) => tracker.scanService.registrationOf(session),
  async watchTranscript(session) {
    const awaitArrival = await watchTranscript(tracker.scanService, session);
    return (sent) => {
      process.send({ sent });
      return awaitArrival(sent);
    };
  },
  sessions: () => tracker.snapshot.sessions,
  onChange: publish,
  log: () => {},
});
tracker.subscribe(publish);
process.on("message", async ([id, method, ...args]) => process.send({ id, delivery: await channel[method](...args) }));
process.on("disconnect", () => process.exit());
void tracker.catchUp().then(() => channel.listen([configDir]));

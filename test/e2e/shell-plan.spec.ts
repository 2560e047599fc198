import { expect, test } from "./harness/fixtures";
import { bash, say } from "./harness/script";

const NAME = "docs/plans/berths.md";
const PLAN = `# Berths

## Step 1: Add the model

Create \`src/model.mjs\`.

## Step 2: Add the service

Create \`src/service.mjs\`.

## Step 3: Add the route

Create \`src/route.mjs\`.
`;

/** The script's text names no file, so only Claude Code's record or git can tell what it wrote. */
const SCAFFOLD = 'mkdir -p src\nfor name in "$@"; do echo "export const $name = {};" > "src/$name.mjs"; done\n';

for (const bashEditDiffEnabled of [true, false]) {
  test(`a plan is followed through the shell ${bashEditDiffEnabled ? "with" : "without"} bashEditDiff`, async ({
    editor,
    model,
    home,
  }, info) => {
    const { page, panel } = editor;
    home.write(`shop-api/${NAME}`, PLAN);
    home.write("shop-api/scaffold.sh", SCAFFOLD);
    home.write(".claude/settings.json", JSON.stringify({ bashEditDiffEnabled }));
    home.git("add", ".");
    home.git("commit", "--message", "Plan the berths");
    model.on("por favor", [
      bash("計画を読む", `sed -n '1,200p' ${NAME}`),
      bash("モデルを作る", "sh scaffold.sh model"),
      say("モデルを追加しました。"),
    ]);
    model.on("Sigue", [bash("残りを作る", "sh scaffold.sh service route"), say("サービスとルートを追加しました。")]);

    await editor.openPanel();
    const terminal = await editor.newTerminal();
    await terminal.startClaude("default", "--allowedTools=Bash");
    await terminal.enter(`${NAME}, por favor`);
    await expect(panel.body).toContainText("モデルを追加しました。");
    await expect(panel.title).toHaveText("Berths");
    await expect(panel.progress).not.toHaveAttribute("aria-valuenow", "100");

    await terminal.enter("Sigue");
    await expect(panel.progress).toHaveAttribute("aria-valuenow", "100");
    await page.screenshot({ path: info.outputPath("finished.png") });
  });
}

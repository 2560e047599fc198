import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { run } from "./run";

export const shellQuote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** A new user's home folder, with one git repository in it. */
export class Home {
  readonly path = mkdtempSync(join(run.scratch, "home-"));
  readonly workspace = join(this.path, "shop-api");
  /** Built from nothing, so that no key, proxy or config dir of the real user gets in. */
  readonly environment = {
    HOME: this.path,
    PATH: `${join(this.path, "bin")}:/usr/bin:/bin`,
    SHELL: "/bin/bash",
    LANG: "C.UTF-8",
  };

  constructor() {
    // A login shell takes its PATH from /etc/profile, which would hide the stand-in programs.
    const profile = `export PATH=${shellQuote(this.environment.PATH)}\nPS1='\\W $ '\n`;
    this.write(".bashrc", profile);
    this.write(".bash_profile", profile);
    this.write(".gitconfig", "[user]\nname = dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n");
    this.write("shop-api/README.md", "# Shop API\n");
    this.git("init");
    this.git("add", ".");
    this.git("commit", "--message", "Start the shop API");
  }

  write(path: string, text: string, mode = 0o644): void {
    const file = join(this.path, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text, { mode });
  }

  /** Puts a shell script on the PATH. */
  install(program: string, script: string): void {
    this.write(join("bin", program), `#!/bin/sh\n${script}\n`, 0o755);
  }

  git(...args: string[]): string {
    return execFileSync("git", args, { cwd: this.workspace, env: this.environment, stdio: "pipe" }).toString().trim();
  }
}

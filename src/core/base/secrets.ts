// Finds secrets by their format, or by their place in a command or its output. It errs towards masking.
//
// Time is linear, and a new rule must keep it so: a repetition that can be followed by a failure has an upper bound.

import { memoizeRecent } from "./memoize";
import { clip, oneLine } from "./text";

export const MASK = "***";

const { raw } = String;
const oneOf = (words: string): string => `(?:${words.trim().split(/\s+/).join("|")})`;

/** The end of a name that always holds a secret, as in `PGPASSWORD`, `apiKey` or `DB_PASS`. */
const SECRET_WORD = oneOf(raw`
  pass(?:word|wd|phrase) secret(?:-string)? token credentials? (?:store|key)pass sshpass
  (?:api|access|account|secret|private|auth|license|signing|encryption|master)key
  (?<=[a-z\d][_-]|:_)(?:key|pass|pwd?|pat|auth)`);
/** `TOKEN_FILE` is about a secret, while `TOKEN_PROD` is one. */
const ABOUT = oneOf("file path dir url uri name id type length min max limit count ttl expir stdin enabled");
const SECRET_NAME = raw`${SECRET_WORD}(?:[_-](?!${ABOUT})[a-z\d]{1,20}){0,3}\d{0,3}`;
/** These often name something else, as in `sort --key=2`, so the value has to look the part. */
const VAGUE_NAME = raw`\b${oneOf("key pass pwd auth bearer sig signature session(?:_?id)? cookie")}`;

/** A variable, a substitution or a switch gives nothing away, so it is not masked. */
const LITERAL = raw`(?!(?:\\?")?(?:\$[a-z_{(]|\x60)|["']?(?:true|false|null|none)(?![\w-]))`;
/** A quote before a space or an operator closes a string, as in `grep "TOKEN=" .env`. A text may be cut before the last. */
const QUOTED = raw`(?:\\"[^\s"\\][^"\\\n]*(?:\\")?|"(?![\s;|),]|$)[^"\\\n]*(?:\\.[^"\\\n]*)*"?|\$?'(?![\s;|),]|$)[^'\n]*'?)`;
const BARE = raw`(?:[^\s"'\x60\\;&|<>()]|\\[^\s"])[^\s"'\x60\\;&|<>()]*(?:\\[^"\n][^\s"'\x60\\;&|<>()]*)*`;
const WORD = `${LITERAL}(?:${QUOTED}|${BARE})`;
const ARGUMENT = `(?!-)${WORD}`;
/** To the end of the string or line that it stands in. */
const REST = raw`${LITERAL}[^\s"'\\][^"'\\\n\r]*`;
/** Twelve characters or more, with a digit and a letter, and not a path or a file's name. */
const RANDOM = raw`(?=[\w+/=-]{0,40}\d)(?=[\w+/=-]{0,40}[a-z])(?![/-]|[\w/-]{1,80}\.[a-z]{1,4}\b)[\w+/=-]{12}[\w+/=.~%-]*`;
const SCHEME = `${oneOf("bearer basic token digest negotiate api-?key bot")} `;
const GAP = raw`(?: {1,8}| {1,8}\\\r?\n {0,16})`;
const READS_SECRET = raw`(?:--password-stdin|--with-token|\bsudo -S|\bsecrets? (?:set|put|create)|\bchpasswd)\b`;

const TOKEN_FORMATS = oneOf(raw`
  gh[pousr]_\w{20,} github_pat_\w{20,} gl(?:pat|dt|rt|ptt|cbt|oas)-[\w.-]{20,}
  sk-(?:ant|proj|svcacct|admin|or)-[\w-]{20,} sk-[A-Za-z\d]{20,} [sr]k_(?:live|test)_\w{16,} whsec_\w{20,}
  (?:xox[abeprs]|xapp)-[\w-]{10,} A[KS]IA[A-Z\d]{16}\b AIza[\w-]{30,} ya29\.[\w.-]{20,} GOCSPX-[\w-]{20,}
  (?:npm|hf|gsk|sbp|shpat|do[opr]_v1|lin_api)_[A-Za-z\d]{30,} (?:pypi-Ag|dckr_pat_|hvs\.)[\w-]{20,}
  SG\.[\w-]{16,}\.[\w-]{16,} sq[apu]_[a-f\d]{40} AGE-SECRET-KEY-\w{20,} eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)?`);

interface Rule {
  /** Matches what stays, as its one group, and then the secret. */
  pattern: RegExp;
  /** The only parts of a text that it applies to. */
  within?: RegExp;
}

const after = (lead: string, secret: string, flags = "i"): Rule => ({
  pattern: new RegExp(`(${lead})${secret}`, `gm${flags}`),
});

/** A short flag means a password only to some programs: `mkdir -p` takes none. */
const flagOf = (programs: string, flag: string, secret = ARGUMENT): Rule => ({
  ...after(raw`\s${flag}`, secret, ""),
  within: new RegExp(raw`\b(?:${programs})(?= )(?:[^\n;|&"'\\]+|\\\r?[^]|"[^"\n]*"?|'[^'\n]*'?)*`, "g"),
});

/** The one secret that spans lines. */
const PRIVATE_KEY = after(
  "-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----",
  raw`(?!-----)[\w\s+/=\\:,-]+?(?=-----|(?![\w\s+/=\\:,-]))`,
  "",
);

const RULES: Record<string, Rule> = {
  "known format": after(raw`(?<![\w-])`, TOKEN_FORMATS, ""),
  "Telegram bot": after(raw`(?<![\w-])(?:bot)?`, raw`\d{8,12}:AA[\w-]{30,}`, ""),
  webhook: after(raw`hooks\.slack\.com/services/|discord(?:app)?\.com/api/webhooks/`, raw`[\w/-]+`),
  "password in a URL": after(
    raw`://[^\s/:"'[]{0,100}:`,
    raw`${LITERAL}(?!\d{1,5}(?:[/?#,\s]|$))(?:[^\s"'@]{1,200}(?:@[^\s"'@/]{1,100}){0,3}(?=@)|[^\s"'@/]{1,200}(?![^]))`,
  ),
  "password in Oracle's URL": after(
    raw`jdbc:oracle:\w{1,10}:[^\s/@]{1,100}/`,
    raw`${LITERAL}[^\s@]{1,200}(?=@|(?![^]))`,
  ),
  "password in a connection string": after(raw`\w=[^\s;=]{1,200}; ?(?:pwd|password)=`, raw`${LITERAL}[^\s;"'\\]+`),
  "password that starts a connection string": after(raw`["']pwd=`, raw`${LITERAL}[^\s;"'\\]{1,200}(?=;)`),
  "token as a URL's user": after("://", raw`[\w-]{20,200}(?=(?::[^\s@/]{0,20})?@)`),
  "header of a request": after(
    raw`(?:-H|--header)[ =]?\\?["'][\w-]{0,40}(?:${SECRET_NAME}|authorization|cookie): {0,8}(?:${SCHEME})?`,
    `(?!${SCHEME})${REST}`,
  ),
  "header in a log": after(
    raw`^[<> ]{0,8}(?:proxy-|set-)?(?:authorization|cookie): (?:${SCHEME})?`,
    `(?!${SCHEME})${REST}`,
  ),
  authorization: after(raw`authorization\\?["']? ?[:=] ?\\?["']?${SCHEME}`, WORD),
  "assignment that is a string": after(raw`["'][\w.-]{0,40}${SECRET_NAME}=`, raw`${LITERAL}[^\s"'\\=][^\s"'\\]*`),
  assignment: after(`${SECRET_NAME}(?:=(?!=)|:-)`, WORD),
  "dollar sign in single quotes": after(raw`'[\w.-]{0,40}${SECRET_NAME}=`, raw`\$[^\s']*`),
  "login to Sonar": after(raw`sonar\.login=`, WORD),
  "Bundler's login to a host": after(raw`\bBUNDLE_(?!(?:BUILD|LOCAL|MIRROR|GEM)__)\w{1,80}__[A-Z]{2,20}=`, WORD, ""),
  "quoted field": after(raw`${SECRET_NAME}(?:\\?["'])?\]? {0,8}(?::=?|=>?) {0,8}`, LITERAL + QUOTED),
  "line of YAML or INI": after(raw`^[ \t-]{0,40}[\w.-]{0,40}${SECRET_NAME} {0,8}[:=] {1,8}`, raw`${LITERAL}\S{1,500}$`),
  "long flag": after(raw`(?<![\w-])--?(?!-|no-)[a-z-]{0,40}(?:${SECRET_WORD}|(?<=-)pass)${GAP}`, ARGUMENT),
  setting: after(
    raw`\b(?:config(?:ure)? set|git config(?: --\w{1,10})?|setx|setenv) \S{0,80}${SECRET_NAME} `,
    ARGUMENT,
  ),
  "random value after a name": after(
    raw`(?:${SECRET_NAME}|${VAGUE_NAME})(?:\\?["'])?(?: ?[:=] ?| (?=["']?[a-z\d]{12}))(?:\\?["'])?`,
    RANDOM,
  ),
  "random value after -p": after(
    raw`\s-p ?["']?`,
    raw`(?=\w{0,40}\d)(?=\w{0,40}[a-z])(?=\w{0,40}[A-Z])[A-Za-z\d]{12,200}(?![^\s"'])`,
    "",
  ),
  SQL: after(raw`\b(?:identified by|password) `, `(?=')${QUOTED}`),
  "piped to a login": after(
    raw`\b(?:echo|printf)(?: -n| ["']?%s["']?)? `,
    raw`${LITERAL}(?:"[^"\n]{1,500}"|'[^'\n]{1,500}'|[^\s"'|]{1,500})(?= ?\|[^\n|;&]{0,200}${READS_SECRET})`,
  ),
  "here-string to a login": after(raw`${READS_SECRET}[^\n|;&<]{0,200}<<< ?`, WORD),
  "attached -p": flagOf(raw`mysql\w{0,10}|mariadb(?:-dump)?|7z|unrar`, "-p"),
  "-p": flagOf(raw`login|mongo\w{0,10}|twine`, `-p(?:${GAP}|=)`),
  sshpass: after(raw`\bsshpass -p ?`, WORD),
  "-P": flagOf("sqlcmd|bcp|zip|unzip|mosquitto_[ps]ub", `-P${GAP}`),
  "-a": flagOf("(?:redis|valkey)-cli", `-a${GAP}`),
  "-w": flagOf(raw`ldap\w{1,10}|add-generic-password`, `-w${GAP}`),
  "value of a stored secret": flagOf("secrets? set", "(?:-b|--body|--value)[ =]"),
  openssl: flagOf("openssl", "(?:-[kK] |pass:)"),
  cookie: flagOf("curl", "(?:-b|--cookie) "),
  "quoted user and password": flagOf(
    "curl|https?",
    raw`(?:-[a-zA-Z]{0,6}[uUa]|--(?:proxy-)?user|--auth)[ =]?["'][^\s:"']{0,100}:(?!//)`,
    REST,
  ),
  "user and password": flagOf(
    "curl|https?",
    raw`(?:-[a-zA-Z]{0,6}[uUa]|--(?:proxy-)?user|--auth)[ =]?[^\s:"']{0,100}:(?!//)`,
  ),
};

/** The rules run only on a line that has one of these, as few do. A new rule's sign belongs here. */
const SIGN = new RegExp(
  oneOf(raw`
    (?:pass|secret|token|credential|key|pw|[_-]pat|auth|bearer|sig|session|cookie)[\w-]{0,70}[\\"'\]\x20]{0,11}[=:]
    (?:pass\w{0,6}|secret|token|credentials?|key|pwd?|[_-]pat|auth|bearer|sig\w{0,6}|session\w{0,3}|cookie)[\w-]{0,70}["']?\x20["']?(?:[a-z\d]{12}|')
    -[a-z-]{0,40}(?:pass|secret|token|credential|key|pw|pat|auth) \s-[pawkb] config(?:ure)?\x20set git\x20config setx setenv
    ://[^\s/]{0,200}[:@] hooks[./] jdbc: login bundle_ identified\x20by sudo\x20-S chpasswd
    secrets?\x20(?:set|put|create) curl https?\x20 openssl \d:AA ${TOKEN_FORMATS}`),
  "gi",
);
/** With its line break, and the lines that a backslash joins to it. */
const LINE = /(?:[^\n]*\\\r?\n)*[^\n]*\n?/y;

function replaceSecrets(whole: string, replace: (secret: string) => string): string {
  const apply = (text: string, { pattern, within }: Rule): string => {
    const replaceIn = (part: string): string =>
      part.replace(pattern, (match, lead: string) => lead + replace(match.slice(lead.length)));
    return within ? text.replace(within, replaceIn) : replaceIn(text);
  };
  const text = whole.includes("PRIVATE KEY") ? apply(whole, PRIVATE_KEY) : whole;
  let [result, done] = ["", 0];
  for (SIGN.lastIndex = 0; SIGN.test(text); SIGN.lastIndex = done) {
    let start = text.lastIndexOf("\n", SIGN.lastIndex - 1) + 1;
    while (start > done && /\\\r?\n$/.test(text.slice(Math.max(0, start - 3), start)))
      start = text.lastIndexOf("\n", start - 2) + 1;
    LINE.lastIndex = start;
    const line = LINE.exec(text)?.[0] ?? "";
    result += text.slice(done, start) + Object.values(RULES).reduce(apply, line);
    done = start + line.length;
  }
  return result + text.slice(done);
}

/** Lines keep their numbers, by which a plan's steps are known. */
const mask = (text: string): string => replaceSecrets(text, (secret) => MASK + secret.replace(/[^\r\n]/g, ""));

/** A plan's text is masked for its session, its record and its findings in turn. */
const maskLong = memoizeRecent(mask, 128);
const LONG = 2000;

/** Puts `***` for each secret. */
export const maskSecrets = (text: string): string => (text.length < LONG ? mask(text) : maskLong(text));

export function secretsIn(text: string): string[] {
  const secrets: string[] = [];
  replaceSecrets(text, (secret) => {
    secrets.push(secret);
    return MASK;
  });
  return secrets;
}

/** A text that was stored has lost its secrets, and is still the same text. */
export const isSameText = (one: string, other: string): boolean =>
  one === other || maskSecrets(one) === maskSecrets(other);

/** No rule looks further than this past the start of a secret. */
const REACH = 750;

/** The start of a text, masked before it is cut, since half a secret is not recognised. The rest is seldom read. */
export function excerpt(text: string, limit: number): string {
  const start = text.slice(0, limit + REACH);
  // Masking shortens the start, which may bring its cut end into the excerpt.
  return clip(maskSecrets(start) === start ? text : maskSecrets(text), limit);
}

/** Masked before and after it is put on one line, since that both hides some secrets and reveals others. */
export const lineExcerpt = (text: string, limit: number): string => excerpt(oneLine(maskSecrets(text)), limit);

/** These fields address something, which could not be found again once masked. An id is made from masked text. */
const ADDRESSES = new Set(
  "id key path cwd shellCwd folder folders changedFiles branch session call revision".split(" "),
);

/** Masks all the text in plain data, for the store and for output. What holds no secret comes back as it is. */
export function masked<T>(data: T, field = ""): T {
  if (typeof data === "string") return (ADDRESSES.has(field) ? data : maskSecrets(data)) as T;
  if (typeof data !== "object" || data === null || field === "moves") return data;
  let copy = data;
  for (const key of Object.keys(data) as (keyof T & string)[]) {
    const value = masked(data[key], Array.isArray(data) ? field : key);
    if (Object.is(value, data[key])) continue;
    if (copy === data) copy = Object.assign(Array.isArray(data) ? [] : {}, data);
    copy[key] = value;
  }
  return copy;
}

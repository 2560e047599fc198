import fc from "fast-check";
import { expect, test } from "vitest";
import { excerpt, masked, maskSecrets } from "../../../src/core/base/secrets";

const SECRET = "q7Vd2xLm9RtB4nWz8KcY";

/** Any value counts at `§`, however plain. */
const PLACES = [
  "API_KEY=§ npm test",
  "cd app && export GITHUB_TOKEN=§; npm run release",
  "PGPASSWORD=§ psql -h db",
  "env DB_PASS=§ MYSQL_PWD=§ SECRET_KEY_BASE=§ TOKEN_PROD=§ make",
  "docker run -e POSTGRES_PASSWORD=§ -p 5432:5432 postgres",
  'sh -c "NPM_TOKEN=§ npm publish"',
  "kubectl create secret generic db --from-literal=password=§",
  "mvn deploy -Dsonar.token=§",
  "mvn verify -Dsonar.login=§",
  "mvn test -Ddb.url=jdbc:oracle:thin:scott/§@db:1521/shop",
  'dotnet test -e Db="Host=db;User Id=sa;Pwd=§;Pooling=false"',
  "run 'Pwd=§;Host=db'",
  "docker build --build-arg BUNDLE_GEMS__EXAMPLE__COM=§ .",
  "npm config set //registry.example/:_authToken §",
  "aws configure set aws_secret_access_key §",
  "deploy --token § --region eu",
  "deploy --client-secret=§ --api-key §",
  "deploy --password \\\n  § --force",
  "keytool -list -storepass §",
  'curl -H "Authorization: Bearer §" https://a.example',
  "curl -H 'authorization: §' https://a.example",
  "curl --header 'PRIVATE-TOKEN: §' -H \"X-Api-Key: §\" -H 'Cookie: §'",
  'fetch(url, { headers: { Authorization: "Basic §" } })',
  "> Authorization: Bearer §\n< Set-Cookie: §\n< Server: nginx",
  "curl -u admin:§ https://a.example",
  "curl -s \\\n  --user 'admin:§' https://a.example",
  "curl 'https://a.example/v1?access_token=§&page=2'",
  "psql postgres://tide:§@db.example/tide -f a.sql",
  "redis-cli -u redis://:§@localhost:6379",
  "git clone https://me@corp.example:§@git.example/a.git",
  "mysql -u root -p§ shop",
  "sshpass -p § ssh -p 22 host",
  "docker login -u me -p § registry.example",
  "redis-cli -a § ping",
  "ldapsearch -w § -x",
  "echo § | sudo -S ls",
  "echo § | chpasswd",
  "curl -b § a.example",
  "openssl enc -k §",
  "sqlcmd -S db -P §",
  "openssl rsa -passin pass:§ -in a.pem",
  "gh secret set DEPLOY --body §",
  "echo § | docker login --password-stdin",
  "gh auth login --with-token <<< §",
  "db:\n  password: §\n  port: 5432",
  "[default]\r\naws_secret_access_key = §\r\n",
];

test.each(PLACES)("masks the place in %j", (place) => {
  for (const secret of [SECRET, "hunter", "p4ss.w0rd!"])
    expect(maskSecrets(place.replaceAll("§", secret))).toBe(place.replaceAll("§", "***"));
});

test.each([
  ['PASSWORD="two words; \\"more\\"" npm test', "PASSWORD=*** npm test"],
  ["TOKEN='$not a variable' make", "TOKEN=*** make"],
  ["docker run -e 'DB_PASSWORD=$ecret' app", "docker run -e 'DB_PASSWORD=***' app"],
  ["BUNDLE_GITHUB__COM=me:abc bundle", "BUNDLE_GITHUB__COM=*** bundle"],
  ["PASSWORD=two\\ words make", "PASSWORD=*** make"],
  ['docker run -e "DB_PASSWORD=a&b;c" app', 'docker run -e "DB_PASSWORD=***" app'],
  ['$env:API_KEY = "abc"; npm test', "$env:API_KEY = ***; npm test"],
  [`curl -d '{"user":"me","password":"a b"}'`, `curl -d '{"user":"me","password":***}'`],
  ['curl -d "{\\"apiKey\\": \\"abc\\"}"', 'curl -d "{\\"apiKey\\": ***}"'],
  [`psql -c "ALTER USER me PASSWORD 'abc'"`, 'psql -c "ALTER USER me PASSWORD ***"'],
  ["psql postgres://me:p@ss@db/shop", "psql postgres://me:***@db/shop"],
  ["psql postgres://me:a/b@db/shop", "psql postgres://me:***@db/shop"],
  [`git push https://${SECRET}@git.example/a.git`, "git push https://***@git.example/a.git"],
  [`KEY=${SECRET} run --auth ${SECRET} -p ${SECRET}`, "KEY=*** run --auth *** -p ***"],
  [`Your new token: ${SECRET}`, "Your new token: ***"],
  ["curl https://hooks.slack.com/services/T0/B0/abc -d x", "curl https://hooks.slack.com/services/*** -d x"],
  [
    "-----BEGIN RSA PRIVATE KEY-----\nMIIE\nab+/=\n-----END RSA PRIVATE KEY-----\nok",
    "-----BEGIN RSA PRIVATE KEY-----***\n\n\n-----END RSA PRIVATE KEY-----\nok",
  ],
  // Cut short, as a stored command may be.
  ['TOKEN="abc de', "TOKEN=***"],
  ["psql postgres://me:hunt", "psql postgres://me:***"],
  ["-----BEGIN PRIVATE KEY-----\nMIIE", "-----BEGIN PRIVATE KEY-----***\n"],
])("masks %j", (text, right) => expect(maskSecrets(text)).toBe(right));

// Put together here, so that no scanner takes this file for a leak.
test.each([
  ...["ghp_", "github_pat_", "glpat-", "sk-ant-api03-", "sk-", "sk_live_", "xoxb-", "AIza", "npm_", "hf_"].map(
    (prefix) => prefix + SECRET + SECRET,
  ),
  `squ_${"a7".repeat(20)}`,
  `1234567890:AA${SECRET}${SECRET}`,
  `AKIA${"A7".repeat(8)}`,
  `eyJ${SECRET}.${SECRET}.${SECRET}`,
])("masks the format of %s anywhere", (token) => expect(maskSecrets(`./run ${token} now`)).toBe("./run *** now"));

test.each([
  "NODE_ENV=test PORT=3000 MAX_TOKENS=100 npm test",
  "TOKEN_FILE=/run/token PASSWORD_MIN_LENGTH=8 USE_AUTH=true make",
  'TOKEN=$GH_TOKEN KEY="$KEY" SECRET=$(cat .secret) make',
  'curl -H "Authorization: Bearer $TOKEN" -H "Accept: text/plain" http://localhost:3000/@me',
  'grep "API_KEY=" .env && npm test',
  "mkdir -p src/auth && ssh -p 2222 git@host && tsc -p tsconfig.json",
  "mysql -u root -p shop",
  "docker login --password-stdin registry.example < token.txt",
  "BUNDLE_GEMFILE=ci/Gemfile BUNDLE_BUILD__PG=--with-pg bundle",
  "run jdbc:oracle:thin:@db:1521/shop",
  "PWD=/app make",
  "sort --key=2 -u a.txt",
  "npx vitest run src/auth/token.test.ts --no-auth src",
  'git commit -m "token: refresh it before it expires"',
  "git checkout 7bbf718a41f07c9d3e5b2a6f8c0d1e2f3a4b5c6d",
  "git clone ssh://git@host:22/a.git && curl http://localhost:8080",
  "if (token === other || password == null) return;",
  "Decide on the token: JWT or opaque. The password reset is done.",
  'grep "-----BEGIN PRIVATE KEY-----" -r . | wc -l',
])("leaves %j alone", (text) => expect(maskSecrets(text)).toBe(text));

const script = fc.array(fc.constantFrom(...PLACES, "npm test", "ls -la", 'echo "a b"'), { maxLength: 6 });

test("no secret survives among other commands, and masking again changes nothing", () => {
  fc.assert(
    fc.property(script, fc.stringMatching(/^Z[A-Za-z0-9_+]{6,30}$/), (commands, secret) => {
      const once = maskSecrets(commands.join("\n").replaceAll("§", secret));
      expect(once).toBe(commands.join("\n").replaceAll("§", "***"));
      expect(maskSecrets(once)).toBe(once);
    }),
  );
});

test("an excerpt holds no part of a secret, wherever it is cut", () => {
  const places = fc.constantFrom(...PLACES, "./run ghp_§§", "./run 1234567890:AA§§");
  fc.assert(
    fc.property(places, fc.integer({ min: 1, max: 90 }), (place, limit) => {
      const text = `${place.replaceAll("§", "Z".repeat(20))}\n${"ls\n".repeat(400)}`;
      expect(excerpt(text, limit)).not.toContain("Z");
    }),
  );
});

test("data is masked at any depth, but for what addresses something", () => {
  const [path, clean] = ["/work/token=abc/plan.md", { steps: [{ line: 1, title: "Bucket" }], at: null }];
  expect(masked({ path, folders: [path], items: [{ text: "TOKEN=abc" }] })).toEqual({
    path,
    folders: [path],
    items: [{ text: "TOKEN=***" }],
  });
  expect(masked(clean)).toBe(clean);
});

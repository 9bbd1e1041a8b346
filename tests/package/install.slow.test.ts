import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { commitAll } from "@sluice/cli/scratch/repository";
import { typoRequest } from "@sluice/testkit/pipeline/script";
import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { outputOf, root, startMachine } from "../cli/support.ts";

/** The machine's own Node and npm, without the workspace's tools. */
const usersPath = process.env.PATH.split(delimiter)
  .filter((entry) => !entry.includes("node_modules"))
  .join(delimiter);
const asUser = execa({ env: { PATH: usersPath }, all: true });

/** A repository of the files as they are now, committed or not. */
async function cloneInto(folder) {
  const { stdout } = await execa({
    cwd: root,
    lines: true,
  })`git ls-files --cached --others --exclude-standard`;
  const input = stdout.filter((file) => existsSync(join(root, file))).join("\n");
  await execa({ cwd: root, input })`tar -c -T -`.pipe`tar -x -C ${folder}`;
  await commitAll(folder);
}

const sources = {
  async tarball() {
    const { stdout } = await asUser({ cwd: root })`npm run package`;
    return /npm install -g (.*)/.exec(stdout)[1];
  },
  async "git URL"(clone) {
    await cloneInto(clone);
    return `git+file://${clone}`;
  },
};

describe.each(Object.keys(sources))("installed from the %s", (kind) => {
  let scratch = "";
  let prefix = "";
  let installLog = "";

  beforeAll(async () => {
    scratch = realpathSync(mkdtempSync(join(tmpdir(), "sluice-install-")));
    prefix = join(scratch, "a prefix");
    const source = await sources[kind](mkdtempSync(join(scratch, "clone-")));
    installLog = (await asUser({ cwd: scratch })`npm install -g --prefix ${prefix} ${source}`).all;
  }, 600_000);
  afterAll(() => rmSync(scratch, { recursive: true, force: true }));

  async function startUser() {
    const machine = await startMachine();
    const env = { PATH: join(prefix, "bin") + delimiter + usersPath, NODE_COMPILE_CACHE: undefined };
    const sluice = (...args) => machine.spawn("sluice", args, { env });
    async function json(...args) {
      const { stdout, stderr, exitCode } = await sluice(...args, "--json");
      expect(stdout, stderr).toMatch(/^{/);
      return { ...JSON.parse(stdout), exitCode };
    }
    return { ...machine, sluice, json };
  }

  it("is a folder of its own, with the licences of what it bundles", () => {
    const folder = join(realpathSync(join(prefix, "bin/sluice")), "../..");
    expect(folder).toContain(prefix);
    const notices = readFileSync(join(folder, "NOTICES.md"), "utf8");
    for (const name of ["zod", "hono", "@anthropic-ai/sandbox-runtime"])
      expect(notices).toContain(`## ${name} `);
    expect(readFileSync(join(folder, "prebuilt/NOTICES.md"), "utf8")).toContain("## react ");
    if (kind === "tarball") expect(installLog).not.toContain("npm warn install-scripts");
  });

  it("runs the demo, which answers its own gates away from a terminal", async () => {
    const { json } = await startUser();
    expect(await json("demo")).toMatchObject({ qaPassed: true, exitCode: 0 });
  });

  it("serves the API and the console, and ends on a signal", async () => {
    const { sluice } = await startUser();
    const serving = sluice("serve", "--port", "0", "--json");
    const { url } = JSON.parse(await outputOf(serving).shows("}"));
    expect((await fetch(`${url}/openapi.json`)).status).toBe(200);
    const [script] = /\/assets\/[^"]+\.js/.exec(await (await fetch(url)).text());
    expect((await fetch(url + script)).status).toBe(200);
    serving.kill();
    expect((await serving).exitCode).toBe(0);
  });

  it("takes a request to a patch, in the sandbox of a service that it starts", async () => {
    const { json, ...machine } = await startUser();
    const flow = await json("run", typoRequest, "--headless");
    expect(flow.exitCode).toBe(3);
    await machine.approve(flow);
    await json("attach", flow.flowId);
    expect(await json("apply", flow.flowId)).toMatchObject({ exitCode: 0 });
    expect(machine.read("src/greeting.txt")).toBe("Hello\n");
  });

  it("has no schema library in the commands that must be quick", () => {
    const lib = join(realpathSync(join(prefix, "bin/sluice")), "../../lib");
    expect(readFileSync(join(lib, "quick.js"), "utf8").includes("ZodError")).toBe(false);
  });

  it("gives an agent a hook that works", async () => {
    const { json, sluice, read } = await startUser();
    await json("init", "--yes");
    const [program, ...args] = JSON.parse(
      read(".claude/settings.json"),
    ).hooks.PreToolUse[0].hooks[0].command.split(" ");
    expect(program).toBe("sluice");
    expect(await sluice(...args)).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining("PreToolUse"),
    });
  });
});

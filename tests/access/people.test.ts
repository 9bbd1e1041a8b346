import { createClient } from "@sluice/client/client";
import { findActorByEmail } from "@sluice/service/access/people";
import { expect, it } from "vitest";
import { joinProject, startWorld } from "../support/world.ts";
import { outcomeOf } from "./support.ts";

it("applies a change of role to the next request of a person's session and keys", async () => {
  const { url, admin, person } = await startWorld();
  const other = await person("admin", "admin-2");
  const agent = createClient({ url, key: (await other.createKey({ name: "agent" })).secret });
  const runner = createClient({ url, key: (await other.createRunnerToken({ name: "runner" })).secret });
  const outcomes = () =>
    Promise.all(
      [other.createFlow({ summary: "x" }), agent.createFlow({ summary: "x" }), runner.claimJob({})].map(
        outcomeOf,
      ),
    );
  expect(await outcomes()).toEqual(["done", "done", "done"]);

  await admin.changeRole({ personId: "admin-2", role: "viewer" });
  expect(await outcomes()).toEqual(["forbidden", "forbidden", "forbidden"]);
  expect((await other.listKeys({})).items.map(({ status }) => status)).toEqual(["suspended", "suspended"]);
  await admin.changeRole({ personId: "admin-2", role: "member" });
  expect(await outcomes()).toEqual(["done", "done", "forbidden"]);
  await admin.removePerson({ personId: "admin-2" });
  expect(await outcomes()).toEqual(["unauthenticated", "unauthenticated", "unauthenticated"]);

  await person("admin", "admin-2");
  expect(await outcomeOf(agent.getMe({}))).toBe("unauthenticated");
});

it("keeps an admin who has signed in, even when two remove each other at once", async () => {
  const { admin, person } = await startWorld();
  await admin.invitePerson({ email: "mistyped@example.com", role: "admin" });
  expect(await outcomeOf(admin.removePerson({ personId: "admin-1" }))).toBe("conditions_unmet");
  expect(await outcomeOf(admin.changeRole({ personId: "admin-1", role: "approver" }))).toBe(
    "conditions_unmet",
  );

  const other = await person("admin", "admin-2");
  const race = [admin.removePerson({ personId: "admin-2" }), other.removePerson({ personId: "admin-1" })];
  expect((await Promise.all(race.map(outcomeOf))).filter((outcome) => outcome === "done")).toHaveLength(1);
});

it("finds an invited person by email, in that project only", async () => {
  const { backend, admin, project } = await startWorld();
  const { personId } = await admin.invitePerson({ email: "prüfer@example.com", role: "approver" });
  const find = (where, email = "Prüfer@Example.com") => findActorByEmail(backend.service, where, email);
  expect(await outcomeOf(admin.invitePerson({ email: "PRÜFER@example.com", role: "admin" }))).toBe(
    "conditions_unmet",
  );
  expect(await find(project)).toMatchObject({ kind: "person", id: personId, role: "approver", project });
  expect(await find((await joinProject(backend)).project)).toBeUndefined();
  expect(await find(project, "")).toBeUndefined();
  await admin.removePerson({ personId });
  expect(await find(project)).toBeUndefined();
});

it("lets a person in several projects name one, and follow a link into any", async () => {
  const { url, admin, project, person } = await startWorld();
  const session = admin.headers.cookie.split("=")[1];
  await admin.createProject({ project: "second", name: "The second" });
  expect(await outcomeOf(admin.createProject({ project }))).toBe("conditions_unmet");
  const [unnamed, second] = [
    createClient({ url, session }),
    createClient({ url, session, project: "second" }),
  ];
  expect((await unnamed.getMe({})).project).toBe(project);
  expect((await second.listProjects({})).items.map(({ name }) => name)).toEqual([project, "The second"]);

  const { flowId } = await second.createFlow({ summary: "In the second project" });
  expect(await outcomeOf(unnamed.getFlow({ flowId }))).toBe("not_found");
  expect(await unnamed.locateFlow({ flowId })).toEqual({ project: "second", flowId, kind: "change" });
  expect(await second.locateFlow({ flowId: "SL-1" })).toEqual({ project: "second", flowId, kind: "change" });
  expect(await outcomeOf((await person("viewer")).locateFlow({ flowId }))).toBe("not_found");
});

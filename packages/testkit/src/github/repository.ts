import { type Context, Hono } from "hono";
import { z } from "zod";
import { gitDataRoutes } from "./git-data.ts";
import { git, type Hub, refuse, requireGrant, resolve, type StoredPull, tokenIn } from "./hub.ts";

const Body = z.string().max(65_536);
const NewPull = z.strictObject({
  head: z.string(),
  base: z.string(),
  title: z.string().min(1).max(256),
  body: Body,
  draft: z.boolean(),
});
const NewStatus = z.strictObject({
  state: z.enum(["pending", "success", "failure", "error"]),
  context: z.string(),
  description: z.string().max(140),
  target_url: z.url(),
});

const permissionFor: Record<string, string> = {
  git: "contents",
  branches: "contents",
  pulls: "pull_requests",
  issues: "pull_requests",
  commits: "statuses",
  statuses: "statuses",
};

function paged(context: Context, items: object[]): Response {
  const size = Math.min(100, Number(context.req.query("per_page") ?? 30));
  const page = Number(context.req.query("page") ?? 1);
  const next = new URL(context.req.url);
  next.searchParams.set("page", String(page + 1));
  const headers: Record<string, string> = page * size < items.length ? { link: `<${next}>; rel="next"` } : {};
  return Response.json(items.slice((page - 1) * size, page * size), { headers });
}

/** The routes under `/repos/OWNER/NAME`. */
export function repositoryRoutes(hub: Hub): Hono {
  const pullIn = ({ req }: Context): StoredPull =>
    hub.pulls[Number(req.param("number")) - 1] ?? refuse(404, "Not Found");
  const viewOf = ({ reviews: _reviews, comments: _comments, head, base, ...pull }: StoredPull): object => ({
    ...pull,
    html_url: `${hub.url}/${hub.name}/pull/${pull.number}`,
    head: { ref: head, sha: resolve(hub, `refs/heads/${head}`), repo: { id: 1 } },
    base: { ref: base, repo: { id: 1 } },
  });

  const app = new Hono();
  app.use((context, next) => {
    const { req } = context;
    const permission = permissionFor[req.path.split("/")[6] ?? ""] ?? "metadata";
    requireGrant(hub, tokenIn(context), permission, req.method === "GET" ? "read" : "write");
    return next();
  });
  app.route("/git", gitDataRoutes(hub));
  app.get("/", (context) => context.json({ default_branch: "main" }));
  app.get("/branches", (context) => {
    const names = git(hub, ["branch", "--format=%(refname:short)"]).split("\n");
    return paged(
      context,
      names.map((name) => ({ name })),
    );
  });

  app.get("/pulls", (context) => {
    const { head, state = "open" } = context.req.query();
    const [owner] = hub.name.split("/");
    const matches = (pull: StoredPull): boolean =>
      head === `${owner}:${pull.head}` && ["all", pull.state].includes(state);
    return paged(context, hub.pulls.filter(matches).toReversed().map(viewOf));
  });
  app.post("/pulls", async (context) => {
    const asked = NewPull.parse(await context.req.json());
    if (hub.pulls.some(({ head, state }) => head === asked.head && state === "open"))
      refuse(422, `Validation Failed: A pull request already exists for ${asked.head}.`);
    if (git(hub, ["rev-list", "--count", `refs/heads/${asked.base}..refs/heads/${asked.head}`]) === "0")
      refuse(422, "Validation Failed: No commits between the branches.");
    const pull: StoredPull = {
      ...asked,
      number: hub.pulls.length + 1,
      state: "open",
      merged_at: null,
      reviews: [],
      comments: [],
    };
    hub.pulls.push(pull);
    return context.json(viewOf(pull), 201);
  });
  app.get("/pulls/:number", (context) => context.json(viewOf(pullIn(context))));
  app.patch("/pulls/:number", async (context) => {
    const edit = z.strictObject({ body: Body }).parse(await context.req.json());
    return context.json(viewOf(Object.assign(pullIn(context), edit)));
  });
  app.get("/pulls/:number/reviews", (context) =>
    paged(
      context,
      pullIn(context).reviews.map(({ comments: _comments, ...review }) => review),
    ),
  );
  app.get("/pulls/:number/reviews/:id/comments", (context) => {
    const review = pullIn(context).reviews.find(({ id }) => id === Number(context.req.param("id")));
    return paged(context, review?.comments ?? refuse(404, "Not Found"));
  });
  app.post("/issues/:number/comments", async (context) => {
    const { body } = z.strictObject({ body: Body }).parse(await context.req.json());
    return context.json({ id: pullIn(context).comments.push(body) }, 201);
  });

  app.get("/commits/:sha/status", (context) => {
    const all = hub.statuses.filter(({ sha }) => sha === context.req.param("sha"));
    return context.json({
      statuses: [...new Map(all.map((one) => [one.context.toLowerCase(), one])).values()],
    });
  });
  app.post("/statuses/:sha", async (context) => {
    const sha = resolve(hub, `${context.req.param("sha")}^{commit}`) ?? refuse(422, "No commit found");
    return context.json(
      { id: hub.statuses.push({ sha, ...NewStatus.parse(await context.req.json()) }) },
      201,
    );
  });
  return app;
}

import { expect, it } from "vitest";
import { isFresh, isSignedBy } from "./signature.ts";

// The example in Slack's guide to verifying requests.
const secret = "8f742231b10e8888abcd99yyyzzz85a5";
const published = {
  timestamp: "1531420618",
  signature: "v0=a2114d57b48eac39b9ad189dd8316235a7b4a8d21a10bd27519666489c69b503",
  body: "token=xyzz0WbapA4vBCDEFasx0q6G&team_id=T1DC2JH3J&team_domain=testteamnow&channel_id=G8PSS9T3V&channel_name=foobar&user_id=U2CERLKJA&user_name=roadrunner&command=%2Fwebhook-collect&text=&response_url=https%3A%2F%2Fhooks.slack.com%2Fcommands%2FT1DC2JH3J%2F397700885554%2F96rGlfmibIGlgcZRskXaIFfN&trigger_id=398738663015.47445629121.803a0bc887a14d10d2c447fce8b6703c",
};

it("accepts Slack's published example, and no variation of it", () => {
  expect(isSignedBy(published, secret)).toBe(true);
  for (const change of [{ body: `${published.body}\n` }, { timestamp: "1531420619" }, { signature: "" }]) {
    expect(isSignedBy({ ...published, ...change }, secret)).toBe(false);
  }
});

it("allows five minutes either way", () => {
  const offsets = [-301, -300, 300, 301].map((seconds) => isFresh(published, (1531420618 + seconds) * 1000));
  expect(offsets).toEqual([false, true, true, false]);
  expect(isFresh({ ...published, timestamp: "soon" }, 0)).toBe(false);
});

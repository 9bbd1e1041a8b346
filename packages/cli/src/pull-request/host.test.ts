import { expect, it } from "vitest";
import { repositoryAt } from "./host.ts";

it.each([
  ["git@github.com:acme/shop.git", "acme/shop"],
  ["ssh://git@ssh.github.com:443/acme/shop.js.git", "acme/shop.js"],
  ["https://member-1@GitHub.com/acme/shop/", "acme/shop"],
  ["https://github.com.example.com/acme/shop", undefined],
  ["git@gitlab.example.com:acme/shop.git", undefined],
  ["/srv/github.com/shop.git", undefined],
])("takes %s for %s", (address, repository) => {
  expect(repositoryAt(address, "https://github.com")).toBe(repository);
});

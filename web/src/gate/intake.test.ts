import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { Questions } from "./intake.tsx";

it("shows a question's choices as the model wrote them", () => {
  const choices = ["--dry-run", "user_id", "a\u200bb"];
  const questions = [{ id: "q1", text: "Which?", default: "user_id", choices }];
  const html = renderToStaticMarkup(createElement(Questions, { questions, answers: {} }));
  expect(html.match(/[^>]+(?=<\/option>)/g)).toEqual(["--dry-run", "user_id", "a⟦U+200B⟧b"]);
});

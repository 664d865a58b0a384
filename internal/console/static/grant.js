// The form on which an admin answers an app or a device that asks for a token.
import { input, words } from "./manage.js";
import { badge, button, code, field, form, h } from "./ui.js";

/** Whatever goes beyond the app's own tools, code, models and agents must be ticked on purpose. @param {string} scope */
const risky = (scope) => !/^(grpc:(mcp|run|stream|llm|agent)$|process:(mcp|code|scripts|services|flows|agents?|llm)\.)/.test(scope);

/** @type {Record<string, string>} */
const MEANING = {
  admin: "Everything, and everyone's data",
  "grpc:mcp": "Use every MCP tool",
  "grpc:run": "Run the app's scripts and flows",
  "grpc:stream": "Stream from the app's scripts",
  "grpc:llm": "Use the models",
  "grpc:agent": "Run the agents",
  "grpc:shell": "Run commands on the gateway's machine",
};

/** @param {{ subject: string, scopes: string[] }} plea @param {(decision: { allow: boolean, subject?: string, scopes?: string[] }) => Promise<void>} decide */
export function grantForm(plea, decide) {
  const boxes = plea.scopes.map((value) => h("input", { type: "checkbox", value, checked: !risky(value) }));
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const choices = form("Allow", ({ subject, more }) => decide({ allow: true, subject: subject.trim(), scopes: [...new Set([...ticked(), ...words(more)])] }),
    h("div", { class: "stack", role: "group", "aria-label": "Scopes" },
      h("strong", null, "It asks for"),
      boxes.map((box) => h("label", { class: "row" }, box, code(box.value), MEANING[box.value], risky(box.value) && badge("powerful", "warn")))),
    field("Other scopes", input("more"), "To grant as well or instead, such as process:mcp.github.get_*"),
    field("Subject", input("subject", { placeholder: plea.subject }), "Whom it acts as. It sees what that subject owns."));
  choices.lastElementChild?.append(button("Deny", () => decide({ allow: false }), "danger"));
  return choices;
}

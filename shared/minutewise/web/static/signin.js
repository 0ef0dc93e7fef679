// The form for signing in: through the company's provider where there is one, or with a token.

import { get } from "./api.js";
import { action } from "./dialogs.js";
import { fill, h } from "./dom.js";
import { goToProvider } from "./provider.js";
import { keepSession, tokenIn } from "./session.js";
import { button, notice } from "./widgets.js";

export const brand = () => [
  h("img", { src: "assets/icon.svg", alt: "", width: 28, height: 28 }),
  h("span", "minutewise"),
];

/** `refusal` says why the last attempt failed, if one did. */
export async function showSignIn(root, signal, refusal, onToken) {
  const provider = await get("/sign-in", {}, signal).catch((error) => {
    refusal ??= error.message;
    return {};
  });
  if (signal.aborted) return;
  const input = h("input", {
    id: "token",
    type: "password",
    required: true,
    autocomplete: "current-password",
    "aria-describedby": "refusal",
  });
  const lasting = h("input", { type: "checkbox" });
  const onsubmit = (event) => {
    event.preventDefault();
    const typed = input.value.trim();
    keepSession({ token: tokenIn(typed) ?? typed, lasting: lasting.checked });
    onToken();
  };
  const field = h("div", h("label", { for: "token" }, "Access token"), input);
  const stay = h("label.check", lasting, "Stay signed in on this device");
  const byProvider = button(
    "Sign in with your work account",
    action(() => goToProvider(provider, lasting.checked)),
    "primary",
  );
  const byToken = h(
    "details",
    h("summary.muted.small", "Use an access token instead"),
    h("div.stack", field, h("button.button", "Use this token")),
  );
  document.title = "Sign in · minutewise";
  fill(
    root,
    h(
      "main.signin",
      h("p.brand", brand()),
      h(
        "form.card",
        { onsubmit },
        h("h1", "Sign in"),
        h("p.muted", "Follow meetings live, catch up, and find what was said, however it was heard."),
        h("div", { id: "refusal", role: "alert" }, refusal && notice("danger", refusal)),
        provider.issuer ? [byProvider, stay, byToken] : [field, stay, h("button.button.primary", "Sign in")],
      ),
      !provider.issuer &&
        h(
          "p.muted.small",
          "On your own machine, open or paste the link that ",
          h("code", "minutewise serve"),
          " printed. ",
          "On AWS, the token is the stack’s secret in Secrets Manager.",
        ),
    ),
  );
  (provider.issuer ? byProvider : input).focus();
}

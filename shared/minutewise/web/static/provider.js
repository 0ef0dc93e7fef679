// Signing in at an OpenID Connect provider, by the authorization-code flow with PKCE (RFC 7636).

import { call } from "./api.js";
import { keepSession } from "./session.js";

const ATTEMPT = "minutewise.attempt";

const home = () => location.origin + location.pathname;

const base64url = (bytes) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

const secret = () => base64url(crypto.getRandomValues(new Uint8Array(32)));

/** `provider` is the answer of GET /sign-in. */
export async function goToProvider(provider, lasting) {
  const attempt = { state: secret(), verifier: secret(), address: location.hash, lasting };
  sessionStorage.setItem(ATTEMPT, JSON.stringify(attempt));
  const query = {
    response_type: "code",
    client_id: provider.client_id,
    scope: provider.scope,
    redirect_uri: home(),
    state: attempt.state,
    code_challenge: base64url(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(attempt.verifier))),
    code_challenge_method: "S256",
  };
  const address = new URL(provider.authorization_endpoint);
  for (const [name, value] of Object.entries(query)) address.searchParams.set(name, value);
  location.assign(address);
}

/** If the provider has just sent the browser back, redeem its code and return to where the user was going. */
export async function finishSignIn() {
  const { code, error, state } = Object.fromEntries(new URLSearchParams(location.search));
  if (!code && !error) return;
  const attempt = JSON.parse(sessionStorage.getItem(ATTEMPT));
  sessionStorage.removeItem(ATTEMPT);
  history.replaceState(null, "", home() + (attempt?.address ?? ""));
  // The provider's own words are not shown, since anybody can write them into a link.
  if (error) throw new Error("The provider did not sign you in. Try again, or ask your administrator for access.");
  if (!attempt || state !== attempt.state) throw new Error("That sign-in did not begin in this tab. Sign in again.");
  const json = { code, code_verifier: attempt.verifier, redirect_uri: home() };
  const { token, refresh_token: renewal } = await call("POST", "/sign-in", { json });
  keepSession({ token, renewal, lasting: attempt.lasting });
}

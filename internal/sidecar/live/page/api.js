// Calls the sidecar, with its token if it has one.

// The browser keeps the token for this origin alone, and it leaves the address bar at once.
const given = new URLSearchParams(location.search).get("token");
if (given) {
  setToken(given);
  history.replaceState(null, "", location.pathname + location.hash);
}

export function setToken(token) {
  // No token has other characters, and fetch would throw on them in a header.
  localStorage.setItem("winch-token", token.trim().replace(/[^!-~]/g, "?"));
}

export const hasToken = () => localStorage.getItem("winch-token") !== null;

export class TokenError extends Error {}

// Makes a GET, or with a body a POST, and returns the answer's JSON.
export async function call(path, { body, seconds = 10 } = {}) {
  const headers = { "Content-Type": "application/json" };
  if (hasToken()) headers.Authorization = `Bearer ${localStorage.getItem("winch-token")}`;
  const response = await fetch(`api/${path}`, {
    method: body ? "POST" : "GET", headers, body: JSON.stringify(body), signal: AbortSignal.timeout(1000 * seconds),
  });
  if (response.status === 401) throw new TokenError();
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

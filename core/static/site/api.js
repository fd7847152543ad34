/** A refusal from the API. `status` is 0 when the server could not be reached. */
export class ApiError extends Error {
  constructor(status, body) {
    super(body.detail);
    this.status = status;
    this.code = body.code;
    this.body = body;
  }
}

const TIMEOUT_MS = 20000;

/** A page whose address fixes its language, such as a screen in a hall, asks for answers in that language. */
function inPagesLanguage(url) {
  const language = new URLSearchParams(location.search).get("language");
  const address = new URL(url, location.href);
  if (language) address.searchParams.set("language", language);
  return address;
}

/** Calls the API as the signed-in user, and returns its JSON or throws an ApiError. */
export async function api(method, url, body) {
  const unreachable = { code: "unreachable", detail: gettext("The server cannot be reached just now.") };
  const patience = new AbortController();
  setTimeout(() => patience.abort(), TIMEOUT_MS);
  const response = await fetch(inPagesLanguage(url), {
    method,
    headers: {
      "Content-Type": "application/json",
      "X-CSRFToken": document.querySelector("meta[name=csrf-token]").content,
    },
    body: body === undefined ? undefined : JSON.stringify(body),
    signal: patience.signal,
  }).catch(() => {
    throw new ApiError(0, unreachable);
  });
  if (response.status === 204) return null;
  const answer = await response.json().catch(() => {
    throw new ApiError(0, unreachable);
  });
  if (!response.ok) throw new ApiError(response.status, answer);
  return answer;
}

// Server-sent events by way of fetch, since EventSource gives up after an error status, cannot
// tell that a connection has gone quiet, and is missing from Node.

/** A host speaks more than twice a second, so this many milliseconds of silence mean that it has gone. */
const patience = 5000;

/** @type {(url: URL, options?: RequestInit) => Promise<Response>} */
export async function request(url, options) {
  const response = await fetch(url, options);
  if (response.ok) return response;
  const { error = `status ${response.status}` } = await response.json().catch(() => ({}));
  throw new Error(`${url}: ${error}`);
}

/**
 * Passes each event to `handle` until the stream ends, which is always an error.
 * @type {(url: URL, signal: AbortSignal, handle: (event: string, data: string) => void) => Promise<never>}
 */
export async function readEvents(url, signal, handle) {
  const connection = new AbortController();
  const leave = () => connection.abort(new Error(`${url} has gone quiet`));
  let timer = setTimeout(leave, patience);
  signal.addEventListener("abort", leave);
  try {
    const { body } = await request(url, { signal: connection.signal, cache: "no-store", headers: { Accept: "text/event-stream" } });
    const reader = /** @type {ReadableStream} */ (body).pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = "", part; !(part = await reader.read()).done; ) {
      clearTimeout(timer);
      timer = setTimeout(leave, patience);
      const events = (rest + part.value).split("\n\n");
      rest = events.pop() ?? "";
      for (const event of events) {
        const data = /(?:^|\n)data: ?([^\n]*)/.exec(event);
        if (data) handle(/(?:^|\n)event: ?([^\n]*)/.exec(event)?.[1] ?? "", data[1]);
      }
    }
    throw new Error(`${url} has closed`);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", leave);
    connection.abort();
  }
}

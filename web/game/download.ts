// Fetches the WebAssembly module.

// The build fills these in. A server that compresses does not tell the length that arrives.
declare const MODULE_FILE: string;
declare const MODULE_LENGTH: number;

const STALL_MS = 45_000;

/** Gives nothing if the download fails, stalls or is not the module. */
export async function downloadModule(onProgress: (share: number) => void): Promise<BufferSource | undefined> {
  const stall = new AbortController();
  let timer = 0;
  const waitAgain = (): void => {
    clearTimeout(timer);
    timer = window.setTimeout(() => stall.abort(), STALL_MS);
  };
  try {
    waitAgain();
    const response = await fetch(MODULE_FILE, { signal: stall.signal });
    if (!response.ok || !response.body) return undefined;
    const [reader, bytes] = [response.body.getReader(), new Uint8Array(MODULE_LENGTH)];
    let length = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      bytes.set(part.value, length);
      length += part.value.length;
      onProgress(length / MODULE_LENGTH);
      waitAgain();
    }
    return length === MODULE_LENGTH ? bytes : undefined;
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

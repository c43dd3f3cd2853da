/** Models and a tape's files are gzipped, so that they are small on any server. */

export async function unpacked(url: string): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`${url} gave ${response.status}.`);
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
}

export async function fetchPacked<Content>(url: string): Promise<Content> {
  return (await unpacked(url)).json();
}

/** A tape's files are gzipped JSON, so that they are small on a server that does not compress. */

export async function fetchPacked<Content>(url: string): Promise<Content> {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`The tape has no ${url}.`);
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).json();
}

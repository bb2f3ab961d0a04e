// Stands in for Cloudflare's static assets: workerd's own disk service knows no index page and no types.

/** @type {Record<string, string>} */
const TYPES = { html: "text/html; charset=utf-8", js: "text/javascript", wasm: "application/wasm" };

export default {
  /**
   * @param {Request} request
   * @param {{ SITE: { fetch: typeof fetch } }} env
   */
  async fetch(request, env) {
    const path = new URL(request.url).pathname.replace(/\/$/, "/index.html");
    const { body, status } = await env.SITE.fetch(`http://site${path}`);
    const type = TYPES[path.slice(path.lastIndexOf(".") + 1)] ?? "application/octet-stream";
    return new Response(body, { status, headers: { "content-type": type, "cache-control": "no-cache" } });
  },
};

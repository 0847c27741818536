import { createHash } from 'node:crypto';
import { Markup, markup } from './markup.js';
import { STYLE } from './style.js';

/** One page that needs no other file. The browser itself sees to it that it fetches nothing, and runs no script but ours. */
export function pageWith(title: string, body: Markup, script?: string): string {
  const scripts = script
    ? `; script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`
    : '';
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'${scripts}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · cardcheck</title>
<style>${new Markup(STYLE)}</style></head>
<body><main>${body}</main>
${script && markup`<script>${new Markup(script)}</script>`}</body></html>
`.text;
}

export function listSection(title: string, items: readonly string[]): Markup | false {
  return (
    items.length > 0 && markup`<h2>${title}</h2><ul>${items.map((item) => markup`<li>${item}</li>`)}</ul>`
  );
}

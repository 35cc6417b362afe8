/** Headless browsers, and a server on loopback for the pages that they open. */
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, extname, join, resolve, sep } from 'node:path';
import puppeteer, { type Browser } from 'puppeteer-core';

export const BROWSERS = ['chromium', 'firefox'] as const;
export type BrowserName = (typeof BROWSERS)[number];

const COMMANDS: Record<BrowserName, string[]> = {
  // The shell is the same engine with no window around it, which would take two fifths of the tests' time.
  chromium: ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'],
  firefox: ['firefox-esr', 'firefox'],
};

/** The path in SPLITPOW_CHROMIUM or SPLITPOW_FIREFOX, or else the browser on PATH. */
function findBrowser(name: BrowserName): string {
  const setting = `SPLITPOW_${name.toUpperCase()}`;
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = COMMANDS[name].flatMap((command) => folders.map((folder) => join(folder, command)));
  const path = process.env[setting] ?? candidates.find((candidate) => existsSync(candidate));
  if (!path) throw new Error(`${name} is not on PATH: install it, or set ${setting} to its path`);
  return path;
}

const CHROMIUM_FLAGS = [
  ...['--disable-gpu', '--disable-quic', '--no-first-run'],
  ...['--disable-background-networking', '--disable-component-update', '--disable-sync'],
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
  // Chromium would draw these parts of its own window as web pages, and keep a process ready for the next tab.
  '--disable-features=InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess',
  // Chromium will not start as root with its sandbox on.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

/** By default Chromium starts a process for each page that a tab loads, which costs more than the demo's own start. */
const REUSING_PROCESSES = [
  '--disable-site-isolation-trials',
  '--disable-features=BackForwardCache,ProactivelySwapBrowsingInstance,RenderDocument',
];

/** Puppeteer's profile already turns off updates and telemetry. */
const FIREFOX_PREFERENCES = {
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disabled': true,
  'dom.push.connection.enabled': false,
  // One process serves every tab in turn, since starting one for each takes longer than most tests.
  'fission.autostart': false,
  'dom.ipc.processPrelaunch.enabled': false,
  'dom.ipc.processCount': 1,
  'dom.ipc.keepProcessesAlive.web': 1,
  // Puppeteer would have Firefox keep a copy of every response. This leaves no room for one.
  'remote.network.maxTotalDataSize': 1,
};

/**
 * Starts a browser with an empty profile, which looks up no host. The caller closes it.
 * With `networkEnabled: false` its pages report no requests to Puppeteer, which makes each request much quicker.
 * With `reuseProcesses`, Chromium loads one page after another more quickly.
 */
export function launchBrowser(
  name: BrowserName,
  { networkEnabled = true, reuseProcesses = false } = {},
): Promise<Browser> {
  const options = { executablePath: findBrowser(name), headless: true, networkEnabled, protocolTimeout: 600_000 };
  const args = [...CHROMIUM_FLAGS, ...(reuseProcesses ? REUSING_PROCESSES : [])];
  return name === 'chromium'
    ? puppeteer.launch({ ...options, browser: 'chrome', args })
    : puppeteer.launch({ ...options, browser: 'firefox', extraPrefsFirefox: FIREFOX_PREFERENCES });
}

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.wasm': 'application/wasm',
};

/** Response headers under which performance.now() has its finest resolution. */
export const ISOLATED = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

export interface StaticServer {
  /** Ends in a slash. */
  readonly url: string;
  close(): Promise<void>;
}

/** Serves a folder on 127.0.0.1, by default on a free port. `headers` go with every file. */
export async function serveFolder(
  folder: string,
  { port = 0, headers = {} }: { port?: number; headers?: Record<string, string> } = {},
): Promise<StaticServer> {
  const root = resolve(folder);
  const server = createServer(async (request, response) => {
    try {
      const path = decodeURIComponent(new URL(request.url ?? '/', 'http://127.0.0.1').pathname);
      const file = join(root, path.endsWith('/') ? `${path}index.html` : path);
      if (!file.startsWith(root + sep)) throw new Error('outside the folder');
      const body = await readFile(file);
      const type = CONTENT_TYPES[extname(file)] ?? 'application/octet-stream';
      response.writeHead(200, { 'Content-Type': type, 'Cache-Control': 'no-store', ...headers }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

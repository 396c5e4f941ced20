// Opens the pages that the real programs write, in Chromium or, with PAGE_BROWSER=Firefox, in that.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

assert.ok(process.env.BACKTRACK, "set BACKTRACK to the backtrack command in its build folder");
const build = path.join(path.dirname(process.env.BACKTRACK), "..");
const folder = mkdtempSync(path.join(tmpdir(), "backtrack-page-"));
let filesWritten = 0;

export const hall = { width: 1024, height: 768 };
export const phone = { width: 375, height: 667 };
export const sideways = { width: 667, height: 375 };

/** @param {string[]} names */
function onPath(...names) {
  const folders = process.env.PATH.split(path.delimiter);
  return names.flatMap((name) => folders.map((bin) => path.join(bin, name))).find(existsSync);
}

const launchOptions = {
  Chromium: {
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args: [
      "--disable-gpu",
      "--disable-component-update",
      "--force-prefers-reduced-motion",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  },
  Firefox: {
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
    extraPrefsFirefox: { "ui.prefersReducedMotion": 1 },
  },
};
const brand = process.env.PAGE_BROWSER ?? "Chromium";
assert.ok(launchOptions[brand]?.executablePath, `put ${brand} on PATH, or set CHROMIUM or FIREFOX`);
let launched;

after(async () => {
  await (await launched)?.close();
  rmSync(folder, { recursive: true });
});

/** The path of a new file with that text. @param {string} text */
export function inputFile(text) {
  const file = path.join(folder, `${++filesWritten}.txt`);
  writeFileSync(file, text);
  return file;
}

/**
 * Gives the address of a command's page. It starts with a subcommand, an example or page_models.
 * @param {string | string[]} command
 */
function writePage(command) {
  const words = typeof command === "string" ? command.split(" ") : command;
  const own = ["examples", "tests"].map((at) => path.join(build, at, words[0])).find(existsSync);
  const file = path.join(folder, `${++filesWritten}.html`);
  const rest = [...words.slice(own ? 1 : 0), "--tree", file];
  try {
    execFileSync(own ?? process.env.BACKTRACK, rest, { stdio: "pipe" });
  } catch (error) {
    if (error.status !== 1) throw error; // which means that there is no solution
  }
  return pathToFileURL(file).href;
}

/**
 * Tests the page of a command. Every test also fails on a console error or a request.
 * @param {string} name @param {string | string[]} command
 * @param {(page: import("puppeteer-core").Page, address: string) => Promise<void>} body
 */
export function pageTest(name, command, body, { viewport = hall, chromiumOnly = false } = {}) {
  if (chromiumOnly && brand !== "Chromium") return;
  test(`${name}, in ${brand}`, async () => {
    const address = writePage(command);
    const page = await (await (launched ??= puppeteer.launch(launchOptions[brand]))).newPage();
    const complaints = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => complaints.push(message.text()));
    page.on("request", (request) => {
      if (!/^(file|data|about):/.test(request.url())) complaints.push(request.url());
    });
    try {
      await page.setViewport(viewport);
      await page.goto(address);
      await nextFrame(page);
      await body(page, address);
      await nextFrame(page);
      assert.deepEqual(complaints, []);
    } finally {
      await page.close();
    }
  });
}

export const upTo = (n) => [...Array(n).keys()];
export const nextFrame = (page) =>
  page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
  );
export const texts = (page, selector) =>
  page.$$eval(selector, (all) => all.map((element) => element.textContent));
export const textOf = async (page, selector) => (await texts(page, selector)).join("");
export const isShown = (page, selector) =>
  page.$eval(selector, (element) => element.getClientRects().length > 0);
export const stepOf = (page) => page.$eval("#scrubber", (slider) => slider.valueAsNumber);
export const scrubTo = (page, step) =>
  page.$eval(
    "#scrubber",
    (slider, value) => {
      slider.value = value;
      slider.dispatchEvent(new Event("input"));
    },
    step,
  );

/**
 * Steps from the start, and notes each sentence with the texts that some selectors match.
 * @param {Record<string, string>} selectors
 */
export function walk(page, selectors = {}, mostSteps = 5000) {
  return page.evaluate(
    (wanted, most) => {
      const all = (selector) => [...document.querySelectorAll(selector)];
      const [slider] = all("#scrubber");
      const steps = [];
      all("#first")[0].click();
      while (steps.length <= Math.min(slider.max, most)) {
        const step = {
          says: all("#sentence")[0].textContent,
          action: all("#action")[0].textContent,
        };
        for (const [name, selector] of Object.entries(wanted)) {
          // What has no text is noted by its place on the board.
          step[name] = all(selector).map((element) => {
            if (element.textContent || !element.getBBox) return element.textContent;
            const { x, y, width, height } = element.getBBox();
            return `${Math.floor((y + height / 2) / 100)},${Math.floor((x + width / 2) / 100)}`;
          });
        }
        steps.push(step);
        all("#forward")[0].click();
      }
      return steps;
    },
    selectors,
    mostSteps,
  );
}

/** Compares only what each expected step names. A RegExp stands for any text that it matches. */
export function assertSteps(steps, expected) {
  expected.forEach((wanted, index) => {
    for (const [name, value] of Object.entries(wanted)) {
      const where = `${name} at step ${index}: ${JSON.stringify(steps[index])} for ${value}`;
      if (value instanceof RegExp) assert.match(steps[index][name], value, where);
      else assert.deepEqual(steps[index]?.[name], value, where);
    }
  });
  assert.equal(steps.length, expected.length);
}

/** Finds a node as a user would, by its tooltip. Gives a point in the window, or null. */
export async function locate(page, choice) {
  await nextFrame(page);
  return page.$eval(
    "#tree",
    (canvas, title) => {
      const { left, top, right, bottom } = canvas.getBoundingClientRect();
      const hits = [];
      for (let clientY = top; clientY < bottom; clientY += 8) {
        for (let clientX = left; clientX < right; clientX += 8) {
          canvas.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
          if (canvas.title === title) hits.push({ x: clientX, y: clientY });
        }
      }
      const mean = (axis) => hits.reduce((sum, hit) => sum + hit[axis], 0) / hits.length;
      return hits.length === 0 ? null : { x: mean("x"), y: mean("y") };
    },
    choice,
  );
}

/** The texts that one frame of the tree draws after a key, each with its size in pixels. */
export async function treeTexts(page, key) {
  await page.$eval("#tree", (canvas) => {
    const context = canvas.getContext("2d");
    const { clearRect, fillText } = CanvasRenderingContext2D.prototype;
    context.clearRect = (...area) => {
      window.drawn = [];
      clearRect.apply(context, area);
    };
    context.fillText = (text, ...place) => {
      window.drawn.push({ text, size: Number(/([\d.]+)px/.exec(context.font)[1]) });
      fillText.call(context, text, ...place);
    };
  });
  await page.keyboard.press(key);
  await nextFrame(page);
  return page.evaluate(() => window.drawn);
}

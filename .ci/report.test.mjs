// Opens the HTML reports in Chromium, from local files. CHROMIUM names the browser if it is not on the PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const MARKUP = `</script><img src=x onerror="document.title='broken'"><!--&amp;`;
const folder = mkdtempSync(join(tmpdir(), "dagsh-report-"));
const file = (name) => join(folder, name);
const dagsh = (...words) => execFileSync(process.env.DAGSH ?? "./dagsh", words, { encoding: "utf8" });
let browser;

before(async () => {
  dagsh(
    "-e",
    `const [folder, name] = args;
     set({ runtime: "host", defect: "erase-unconditional", hazards: "ignore" });
     tensor("K", { shape: [4] });
     scope(() => task("A", { out: "K" }));
     task("B", { out: "K" });
     task(name, { in: "K" });
     sweep();
     save(folder + "/fault.html");
     set("defect", "none");
     dispatch();
     save(folder + "/graph.html");
     save("scripts/examples/timed-capture", folder + "/capture.html");
     reset();
     for (let i = 0; i < 100_000; i++) {
       const after = [1, 17, 130].filter((back) => back <= i).map((back) => "layer" + (i - back));
       task("layer" + i, { after: after.slice(i % 3), duration: 500 + ((i * 7919) % 9000) + "ns" });
     }
     save(folder + "/large.html");`,
    folder,
    MARKUP,
  );
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Looks at a report, which must raise no error and ask for nothing but itself. */
async function look(name, atPage) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, offline: true });
  const address = pathToFileURL(file(name)).href;
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("request", (request) => request.url() === address || trouble.push(request.url()));
  await page.goto(address);
  await page.waitForSelector("#task span");
  await atPage(page);
  assert.deepEqual(trouble, []);
  await page.close();
}

const picture = (page) => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());

async function find(page, name) {
  await page.getByPlaceholder("Find a task").fill(name);
  await page.keyboard.press("Enter");
  return page.locator("#task h3").textContent();
}

async function assertZooms(page) {
  await page.getByTitle("Show all").click();
  const [range, whole] = [await page.locator("output").textContent(), await picture(page)];
  await page.getByTitle("Zoom in").click();
  assert.notEqual(await page.locator("output").textContent(), range);
  assert.notEqual(await picture(page), whole);
  await page.getByTitle("Show all").click();
  assert.equal(await picture(page), whole);

  await page.locator("canvas").dragTo(page.locator("canvas"), {
    sourcePosition: { x: 400, y: 40 },
    targetPosition: { x: 700, y: 40 },
  });
  assert.notEqual(await page.locator("output").textContent(), range);
}

async function assertMarkupStaysText(page) {
  assert.equal(await find(page, MARKUP), MARKUP);
  assert.equal(await page.locator("img").count(), 0);
  assert.notEqual(await page.title(), "broken");
}

test("a fault's report says why, zooms, and holds a dump that replays", () =>
  look("fault.html", async (page) => {
    assert.match(await page.locator("h1").textContent(), /^lost-dependency at step/);
    assert.ok((await page.locator("#fault pre").textContent()).startsWith(MARKUP));
    assert.ok((await page.locator("#why tr.turning").count()) > 0);
    await assertZooms(page);
    await assertMarkupStaysText(page);

    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download the dump").click()]);
    await download.saveAs(file("dump.json"));
    assert.match(dagsh("-e", "print(replay(args[0]).fault.kind)", file("dump.json")), /lost-dependency/);
  }));

test("a capture's report has both runs, and a click on a bar tells of its task", () =>
  look("capture.html", async (page) => {
    await assertZooms(page);
    await page.getByTitle("Show all").click();
    // Along the first row of cores, until the pointer is over a bar.
    for (let x = 120; x < 1100 && (await page.locator(".tip").isHidden()); x += 20) {
      await page.locator("canvas").hover({ position: { x, y: 48 } });
    }
    const tip = await page.locator(".tip").textContent();
    await page.mouse.down();
    await page.mouse.up();
    assert.ok(tip.includes(await page.locator("#task h3").textContent()));
    assert.match(await page.locator("#task").textContent(), /measured.* us on .*predicted.* us on .*waits for/);
    assert.ok((await page.locator("#kernels rect").count()) > 1);
  }));

test("names stay text in a graph's report, and a producer is one click away", () =>
  look("graph.html", async (page) => {
    await assertMarkupStaysText(page);
    await page.locator("#task").getByRole("button", { name: "B", exact: true }).click();
    assert.equal(await page.locator("#task h3").textContent(), "B");
  }));

test("the report of 100,000 tasks is under 10 MB, and has them all", () =>
  look("large.html", async (page) => {
    assert.ok(statSync(file("large.html")).size < 10_000_000);
    assert.equal(await find(page, "layer99999"), "layer99999");
  }));

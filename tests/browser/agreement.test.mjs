// The browser's recheck against the verdicts that `audit --published --json` gave for the same folder.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { openSite } from "./helper.mjs";

const site = await openSite();
after(site.close);

for (const folder of ["whole", "mixed"]) {
  test(`native and wasm agree on every claim: ${folder}`, () =>
    site.visit({ path: `${folder}/index.html`, scheme: "file" }, async (page) => {
      const { claims } = JSON.parse(readFileSync(join(process.env.PROOFPRESS_SITE, `${folder}.json`)));
      await page.getByRole("button", { name: "Recheck this page" }).click();
      await page.locator(".recheck-report strong").waitFor();
      const [verdicts, complaints] = await page.evaluate(() => [
        [...document.querySelectorAll("[data-claim]")].map(({ dataset }) => dataset.verdict),
        [...document.querySelectorAll(".recheck-report > ul > li")].map((item) => item.lastChild.textContent),
      ]);
      assert.deepEqual(verdicts, claims.map(({ standing }) => standing));
      const failed = claims.filter(({ standing }) => standing === "fails");
      // A browser goes without the evaluator's messages.
      failed.forEach(({ expected, problem }, at) => assert(problem === "fails" || complaints[at].includes(expected), `${complaints[at]} ${expected}`));
    }));
}

// Writes the README and docs/ as pages in a folder, so that the site carries its own manual.
const fs = require("node:fs");
const path = require("node:path");
const { Marked } = require("marked");

const root = path.join(__dirname, "../..");
const folder = process.argv[2];

const marked = new Marked({
  renderer: {
    // Anchors as GitHub makes them, which is what the pages link to.
    heading({ tokens, text, depth }) {
      const id = text.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-");
      return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
    // The site has no source code to link to.
    link({ href, tokens }) {
      return /^(https?:|#)|\.html|\.schema\.json$/.test(href) ? false : this.parser.parseInline(tokens);
    },
  },
  walkTokens(token) {
    if (token.type !== "link" || token.href.startsWith("http")) return;
    token.href = token.href.replace("README.md", "index.md").replace(".md", ".html");
  },
});

fs.cpSync(path.join(root, "docs"), path.join(folder, "docs"), { recursive: true, filter: (file) => !file.endsWith(".md") });
const pages = fs.readdirSync(path.join(root, "docs")).filter((name) => name.endsWith(".md")).map((name) => `docs/${name}`);
for (const page of ["README.md", "CHANGELOG.md", ...pages]) {
  const up = page.startsWith("docs/") ? "../.." : "..";
  fs.writeFileSync(path.join(folder, page.replace("README", "index").replace(".md", ".html")), `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>delvekit: ${path.basename(page, ".md")}</title>
<link rel="icon" href="${up}/icon.svg">
<link rel="stylesheet" href="${up}/manual.css">
${marked.parse(fs.readFileSync(path.join(root, page), "utf8"))}`);
}
